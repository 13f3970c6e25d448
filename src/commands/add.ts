import { noTableError, parseTable } from "../claims/floors/read-table.js";
import { InputError } from "../io/input-error.js";
import { pathFrom } from "../io/read/location.js";
import { errorAt } from "../io/syntax/source.js";
import { syntaxOf } from "../io/syntax/tree.js";
import { editedText } from "../io/write/apply-edits.js";
import { insertEntries } from "../io/write/insert.js";
import type { Data } from "../io/write/render.js";
import { quoted } from "../reporters/catalogue/wording.js";
import { createReport, type Report } from "../reporters/report.js";
import { NEXT } from "../versions/versioning.js";
import { openProject } from "./steps/load/open-project.js";
import { openSites } from "./steps/load/packages.js";
import { writePlan, type WriteOptions } from "./steps/write/write-plan.js";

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
      "Give --keyword WORD, a word that the release's notes will contain, or else --exempt REASON.",
    );
  }
  if ([name, exempt, hold, ...keyword].some((text) => text?.trim() === "")) {
    throw new InputError("A floor's name, keyword and reasons must not be empty.");
  }
  // In an object literal this key sets the prototype, so the engine would never see the floor.
  if (name === "__proto__") throw new InputError("A floor cannot be named __proto__.");
  const [site] = await openSites({ cwd });
  if (site?.dir !== undefined && site.dir !== ".")
    throw new InputError(
      `This is a workspace's root, and it has no table. Name the package, as in: --cwd ${site.dir}`,
    );
  const { location, table, releases } = await openProject({ cwd }, site, { withHistory: false });
  if (table === undefined) throw noTableError();
  const { source, root } = table;
  const existing = table.floors.find((floor) => floor.name === name);
  if (existing !== undefined)
    throw errorAt(source, existing.at.start, `there is already a floor named ${name}.`);

  const floor: Data = {
    since: NEXT,
    ...(exempt === undefined ? { keyword: keyword.length === 1 ? keyword.join("") : keyword } : { exempt }),
    ...(hold === undefined ? {} : { hold }),
  };
  const edit = insertEntries({ source, syntax: syntaxOf(source.file) }, root, { [name]: floor });
  // A layout that the insertion did not foresee must fail here, before it reaches the file.
  await parseTable({ ...source, text: editedText({ source, edits: [edit] }) }, releases.versions);
  const written = await writePlan(location, [edit], { dryRun, tablePath: source.path });

  const ships =
    hold === undefined ? "The next release stamps its version" : "Releases leave it alone while it is held";
  const notes = keyword.length > 0 && hold === undefined ? `, if the notes mention ${quoted(keyword)}` : "";
  const floors = [
    { name, since: NEXT, status: hold === undefined ? "pending" : "held", proven: false } as const,
  ];
  return createReport({
    judged: { newest: null, proven: false, floors },
    written,
    summary: dryRun ? `Would add ${name}. Nothing was written.` : `Added ${name}. ${ships}${notes}.`,
    folder: pathFrom(location.root, location.cwd),
  });
}
