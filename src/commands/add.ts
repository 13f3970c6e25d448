import { editedText } from "../edit/apply-edits.js";
import { insertEntries } from "../edit/insert.js";
import type { Data } from "../edit/render.js";
import { NEXT } from "../gate/pin.js";
import { InputError } from "../input-error.js";
import { readConfig } from "../project/config.js";
import { noTableError, parseTable, readTable } from "../project/table.js";
import { openWorkspace, pathFrom } from "../project/workspace.js";
import { EMPTY_REPORT, type Report } from "../report/report.js";
import { quoted } from "../rule/finding.js";
import { errorAt } from "../syntax/source.js";
import { syntaxOf } from "../syntax/tree.js";
import { carryOut, type WriteOptions } from "./carry-out.js";

export interface AddOptions extends WriteOptions {
  readonly cwd?: string | undefined;
  readonly name: string;
  readonly keyword?: readonly string[] | undefined;
  readonly exempt?: string | undefined;
  readonly hold?: string | undefined;
}

/** Adds a pending floor, in the table's own style. */
export async function add({ cwd, name, keyword = [], exempt, hold, dryRun }: AddOptions): Promise<Report> {
  if ((keyword.length === 0) === (exempt === undefined)) {
    throw new InputError(
      "Give --keyword WORD, a word that the release's notes will carry, or else --exempt REASON.",
    );
  }
  if ([name, exempt, hold, ...keyword].some((text) => text?.trim() === "")) {
    throw new InputError("A floor's name, keyword and reasons must not be empty.");
  }
  // In an object literal this key sets the prototype, so the engine would never see the floor.
  if (name === "__proto__") throw new InputError("A floor cannot be named __proto__.");
  const workspace = openWorkspace(cwd);
  const table = await readTable(workspace, await readConfig(workspace));
  if (table === undefined) throw noTableError();
  const { source, root, floors } = table;
  const existing = floors.find((floor) => floor.name === name);
  if (existing !== undefined)
    throw errorAt(source, existing.at.start, `there is already a floor named ${name}.`);

  const floor: Data = {
    since: NEXT,
    ...(exempt === undefined ? { keyword: keyword.length === 1 ? keyword.join("") : keyword } : { exempt }),
    ...(hold === undefined ? {} : { hold }),
  };
  const edit = insertEntries({ source, syntax: syntaxOf(source.file) }, root, { [name]: floor });
  // A layout that the insertion did not foresee must fail here, before it reaches the file.
  await parseTable({ ...source, text: editedText({ source, edits: [edit] }) });
  const { changes, diff } = await carryOut(workspace, [edit], { dryRun, tablePath: source.path });

  const ships =
    hold === undefined ? "The next release stamps its version" : "Releases leave it alone while it is held";
  const notes = keyword.length > 0 && hold === undefined ? `, if the notes mention ${quoted(keyword)}` : "";
  return {
    ...EMPTY_REPORT,
    floors: [{ name, since: NEXT, status: hold === undefined ? "pending" : "held" }],
    changes,
    diff,
    summary: dryRun ? `Would add ${name}. Nothing was written.` : `Added ${name}. ${ships}${notes}.`,
    folder: pathFrom(workspace.root, workspace.cwd),
  };
}
