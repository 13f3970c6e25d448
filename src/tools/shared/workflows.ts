import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../io/limits.js";
import type { Folders } from "../../io/read/location.js";
import { readSourceIfThere } from "../../io/read/read-file.js";
import type { Source } from "../../io/syntax/source.js";
import { fieldsOf, listAt, stringAt, valueAt } from "./config-data.js";
import { readToolConfig } from "./tool-config.js";

const FOLDER = ".github/workflows";

export interface ActionStep {
  readonly workflow: Source;
  readonly id: string | undefined;
  readonly inputs: Readonly<Record<string, unknown>>;
}

/** The first step of the folder's GitHub workflows that uses an action. `action` is its name, or the end of it. */
export async function findActionStep(folders: Folders, action: string): Promise<ActionStep | undefined> {
  const folder = join(folders.cwd, FOLDER);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /\.ya?ml$/.test(name)) : [];
  for (const name of names.sort()) {
    const workflow = readSourceIfThere(folders, `${FOLDER}/${name}`, LIMITS.parsedBytes);
    if (!workflow?.text.includes(action)) continue;
    const jobs = Object.values(fieldsOf(valueAt((await readToolConfig(workflow)).data, "jobs")));
    const step = jobs
      .flatMap((job) => listAt(job, "steps"))
      .find((candidate) => stringAt(candidate, "uses")?.includes(`${action}@`));
    if (step !== undefined)
      return { workflow, id: stringAt(step, "id"), inputs: fieldsOf(valueAt(step, "with")) };
  }
  return undefined;
}
