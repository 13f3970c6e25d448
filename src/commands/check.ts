import type { Report } from "../reporters/report.js";
import { guardProject } from "./steps/report/guard-project.js";
import { openProject, type ProjectOptions } from "./steps/load/open-project.js";
import { acrossPackages } from "./steps/load/packages.js";

/** The guard. Writes nothing. */
export function check(options: ProjectOptions = {}): Promise<Report> {
  return acrossPackages(options, async (site) => guardProject(await openProject(options, site)));
}
