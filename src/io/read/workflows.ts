import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../limits.js";
import { loadParser } from "../syntax/parse.js";
import type { Source } from "../syntax/source.js";
import { child, dataOf, itemsOf, stringOf } from "../syntax/tree.js";
import type { Folders } from "./location.js";
import { readSourceIfThere } from "./read-file.js";

const FOLDER = ".github/workflows";

export interface ActionStep {
  readonly workflow: Source;
  readonly id: string | undefined;
  /** From the ref, or from the comment after a commit's id. */
  readonly major: number | undefined;
  readonly inputs: Readonly<Record<string, unknown>>;
}

/**
 * The first step of the folder's GitHub workflows that uses an action. `action` is its name, or the end of it. A
 * workflow that does not match `hint` is passed over, and needs no parser.
 */
export async function findActionStep(
  folders: Folders,
  action: string,
  hint = /^/,
): Promise<ActionStep | undefined> {
  const folder = join(folders.cwd, FOLDER);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /\.ya?ml$/.test(name)) : [];
  for (const name of names.sort()) {
    const workflow = readSourceIfThere(folders, `${FOLDER}/${name}`, LIMITS.parsedBytes);
    if (!workflow?.text.includes(`${action}@`) || !hint.test(workflow.text)) continue;
    const jobs = child((await loadParser("yaml"))(workflow)[0], "jobs");
    const steps = (jobs?.kind === "map" ? jobs.entries : []).flatMap(({ value }) =>
      itemsOf(child(value, "steps")),
    );
    for (const step of steps) {
      const uses = child(step, "uses");
      if (uses === undefined || !stringOf(uses)?.includes(`${action}@`)) continue;
      const major = /^.*?(?:@|# *)v(\d+)/.exec(workflow.text.slice(uses.start))?.[1];
      const inputs = Object(dataOf(child(step, "with"))) as ActionStep["inputs"];
      return {
        workflow,
        id: stringOf(child(step, "id")),
        major: major === undefined ? undefined : Number(major),
        inputs,
      };
    }
  }
  return undefined;
}
