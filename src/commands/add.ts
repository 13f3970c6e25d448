import { noTableError, parseTable, type Table } from "../claims/floors/read-table.js";
import { InputError } from "../io/input-error.js";
import { pathFrom } from "../io/read/location.js";
import { errorAt } from "../io/syntax/source.js";
import { syntaxOf } from "../io/syntax/tree.js";
import { editedText } from "../io/write/apply-edits.js";
import type { Edit } from "../io/write/edit.js";
import { insertEntries } from "../io/write/insert.js";
import type { Data } from "../io/write/render.js";
import { describe } from "../reporters/catalogue/index.js";
import { quoted } from "../reporters/catalogue/wording.js";
import type { Finding } from "../reporters/finding.js";
import { createReport, type Report } from "../reporters/report.js";
import { judgePin, type PinVerdict } from "../rule/floors/judge-pin.js";
import type { FloorProblem } from "../rule/floors/problems.js";
import { NEXT, readPin } from "../versions/versioning.js";
import { loadProject, requireEveryLine } from "./steps/load/load-project.js";
import { openProject, type OpenProject } from "./steps/load/open-project.js";
import { openSites } from "./steps/load/packages.js";
import { writePlan, type WriteOptions } from "./steps/write/write-plan.js";

export interface AddOptions extends WriteOptions {
  readonly cwd?: string | undefined;
  readonly name: string;
  readonly keyword?: readonly string[] | undefined;
  readonly exempt?: string | undefined;
  readonly hold?: string | undefined;
  /** For a feature that is out. It is refused if the guard would refuse it. By default, what the evidence shows. */
  readonly since?: string | undefined;
  /** The row's evidence. */
  readonly file?: readonly string[] | undefined;
  readonly text?: readonly string[] | undefined;
}

/** The ways in which people and tools sort names. */
const NAME_ORDERS: readonly ((left: string, right: string) => boolean)[] = [
  (left, right) => left.toLowerCase() < right.toLowerCase(),
  (left, right) => left < right,
  (left, right) => left.localeCompare(right, "en", { numeric: true }) < 0,
];

/** Adds a floor, in the table's own style. */
export async function add(options: AddOptions): Promise<Report> {
  const { cwd, name, keyword = [], hold, file = [], dryRun } = options;
  refuseBadOptions(options);
  const [site] = await openSites({ cwd });
  if (site?.dir !== undefined && site.dir !== ".")
    throw new InputError(
      `This is a workspace's root, and it has no table. Name the package, as in: --cwd ${site.dir}`,
    );
  const mayBeOut = options.since !== undefined || file.length > 0;
  const opened = await openProject({ cwd }, site, { withHistory: mayBeOut });
  const { location, table, releases } = opened;
  if (table === undefined) throw noTableError();
  const existing = table.floors.find((floor) => floor.name === name);
  if (existing !== undefined)
    throw errorAt(table.source, existing.at.start, `there is already a floor named ${name}.`);
  const given = readPin(options.since ?? NEXT, releases.versions);
  if (given === undefined)
    throw new InputError(`--since needs a version or "next", not ${JSON.stringify(options.since)}.`);
  if (hold !== undefined && given !== NEXT) throw new InputError("A floor that is out cannot be held.");

  const editFor = (since: string): Edit => insertRow(table, name, rowOf(options, since));
  // A layout that the insertion did not foresee must fail here, before it reaches the file.
  const text = editedText({ source: table.source, edits: [editFor(given)] });
  const parsed = await parseTable({ ...table.source, text }, releases.versions);
  const verdict = mayBeOut ? await judgeNewRow({ ...opened, table: parsed }, options) : undefined;
  const folder = pathFrom(location.root, location.cwd);
  if (verdict?.status === "broken" && verdict.problem !== undefined) {
    const summary = `${name} is refused, since the guard would be red. Nothing was written.`;
    return createReport({ findings: [refusalOf(verdict.problem)], summary, folder });
  }
  const since = verdict?.floor.since ?? given;
  const written = await writePlan(location, [editFor(since)], { dryRun, tablePath: table.source.path });

  const { status = hold === undefined ? "pending" : "held", proven = false } = verdict ?? {};
  const notes = keyword.length > 0 ? `, if the notes mention ${quoted(keyword)}` : "";
  const outcome =
    status === "released"
      ? `Git ${proven ? "shows" : "cannot show"} that it first shipped in ${since}`
      : status === "held"
        ? "Releases leave it alone while it is held"
        : `The next release stamps its version${notes}`;
  return createReport({
    judged: { newest: null, proven: false, floors: [{ name, since, status, proven }] },
    written,
    summary: dryRun ? `Would add ${name}. Nothing was written.` : `Added ${name}. ${outcome}.`,
    folder,
  });
}

function refuseBadOptions({ name, keyword = [], exempt, hold, file = [], text = [] }: AddOptions): void {
  if ((keyword.length === 0) === (exempt === undefined)) {
    throw new InputError(
      "Give --keyword WORD, a word that the release's notes will contain, or else --exempt REASON.",
    );
  }
  if ([name, exempt, hold, ...keyword, ...file, ...text].some((given) => given?.trim() === ""))
    throw new InputError("A floor's name, keyword, evidence and reasons must not be empty.");
  if (text.length > 0 && file.length === 0)
    throw new InputError("--text needs --file, the file that contains it.");
  // In an object literal this key sets the prototype, so the engine would never see the floor.
  if (name === "__proto__") throw new InputError("A floor cannot be named __proto__.");
}

function rowOf({ keyword = [], exempt, hold, file = [], text = [] }: AddOptions, since: string): Data {
  const oneOrMore = (items: readonly string[]): Data => (items.length === 1 ? items.join("") : items);
  const files = oneOrMore(file.map((path) => path.replaceAll("\\", "/")));
  return {
    since,
    ...(exempt === undefined ? { keyword: oneOrMore(keyword) } : { exempt }),
    ...(hold !== undefined && { hold }),
    ...(file.length > 0 && { evidence: { file: files, ...(text.length > 0 && { text: oneOrMore(text) }) } }),
  };
}

/** In name order where the table is in that order, so that two branches seldom add to the same line. */
function insertRow({ source, root, floors }: Table, name: string, row: Data): Edit {
  const names = floors.map((floor) => floor.name);
  const precedes = NAME_ORDERS.find((order) => names.slice(1).every((next, at) => !order(next, names[at]!)));
  const place = precedes === undefined ? -1 : names.findIndex((other) => precedes(name, other));
  return insertEntries(
    { source, syntax: syntaxOf(source.file) },
    root,
    { [name]: row },
    place === -1 ? undefined : place,
  );
}

/** The guard's verdict on the new row, which takes the release that its evidence shows if none was given. */
async function judgeNewRow(opened: OpenProject, { name, since, hold }: AddOptions): Promise<PinVerdict> {
  const loaded = await loadProject(opened);
  const { project } = loaded;
  const floor = project.floors.find((row) => row.name === name)!;
  if (floor.evidence !== undefined && hold === undefined && !project.evidenced.has(name)) {
    const { files, texts } = floor.evidence;
    const cause =
      texts.length === 0 ? "git keeps no such file" : `no such file that git keeps contains ${quoted(texts)}`;
    throw new InputError(`${quoted(files)} is no evidence: ${cause}.`);
  }
  const verdict = judgePin(floor, project);
  const target = since === undefined ? verdict.problem?.target : undefined;
  if (target === undefined) return verdict;
  requireEveryLine(loaded);
  return judgePin({ ...floor, ...target }, project);
}

/** The guard's fix would name a row that was never written. */
function refusalOf(problem: FloorProblem): Finding {
  const { command, fix, ...finding } = describe(problem);
  const { expected, row } = problem;
  const retry =
    row.evidence === undefined
      ? "name the code that shows it with --file and --text, or leave out --since if it is not out"
      : `give --since ${expected ?? "the first release that has it"}`;
  return { ...finding, excerpt: undefined, fix: command === undefined ? fix : retry };
}
