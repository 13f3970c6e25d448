import type { Report } from "../reporters/report.js";
import { guardProject } from "./steps/guard-project.js";
import { openProject, type ProjectOptions } from "./steps/open-project.js";

/** The guard. Writes nothing. */
export async function check(options: ProjectOptions = {}): Promise<Report> {
  return guardProject(await openProject(options));
}
