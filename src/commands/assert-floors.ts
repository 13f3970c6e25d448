import { relative } from "node:path";
import { seenFrom } from "../reporters/report.js";
import { requireOk } from "../reporters/floors-error.js";
import { check } from "./check.js";
import type { ProjectOptions } from "./steps/open-project.js";

/** The guard, for any test runner: rejects with the findings and the commands that mend them. */
export async function assertFloors(options: ProjectOptions = {}): Promise<void> {
  requireOk(seenFrom(await check(options), relative(".", options.cwd ?? ".") || undefined));
}
