import { relative } from "node:path";
import { seenFrom } from "../reporters/report.js";
import { FloorsError } from "../reporters/floors-error.js";
import { findRunner } from "../tools/shared/package-manager.js";
import { check } from "./check.js";
import type { ProjectOptions } from "./steps/load/open-project.js";

/** The guard, for any test runner: rejects with the findings and the commands that mend them. */
export async function assertFloors(options: ProjectOptions = {}): Promise<void> {
  const report = seenFrom(await check(options), relative(".", options.cwd ?? ".") || undefined);
  if (!report.ok) throw new FloorsError(report, await findRunner("."));
}
