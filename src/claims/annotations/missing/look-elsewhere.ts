import { posix } from "node:path";
import { SUBMODULE } from "../../../history/changes.js";
import type { History } from "../../../history/history.js";
import { searchReleases } from "../../../history/search.js";
import { Outline } from "../../../outline/outline.js";
import { groupBy } from "../../../collections/group-by.js";
import type { DeclarationPast } from "../../../rule/missing/model.js";
import { isSetAside } from "../skipped-files.js";
import { nameFinder } from "../trace/find-names.js";
import type { Lineage } from "../trace/lineage.js";
import type { MarkReader } from "../trace/marks.js";
import { readTurnovers, type Newcomer, type Turnover } from "../trace/turnover.js";
import { isFragment } from "./candidates.js";
import type { DeclarationInFile } from "./code-files.js";

type Doubts = Pick<DeclarationPast, "formerly" | "mayBeOlder">;

const TYPES_ONLY = /\.d\.[cm]?ts$|\.pyi$/;
const isScript = (path: string): boolean => /\.(?:[cm]?js|py)$/.test(path) && !isSetAside(path);

/** What the other files of the release before it say against a declaration's being new. */
export async function lookElsewhere(
  history: History,
  reader: MarkReader,
  newcomers: readonly (Newcomer & DeclarationInFile)[],
): Promise<Map<Lineage, Doubts>> {
  const doubts = new Map<Lineage, Doubts>();
  if (newcomers.length === 0) return doubts;
  const byLineage = new Map(newcomers.map((one) => [one.lineage, one]));
  for (const [{ lostDeclarations, hidden }, group] of await readTurnovers(history, reader, newcomers)) {
    const lost = groupBy(lostDeclarations.map((one) => [one.item.name, one]));
    for (const { lineage } of group) {
      const one = byLineage.get(lineage)!;
      const extension = posix.extname(one.file.path);
      if (cameFromElsewhere(one, lost.get(one.declaration.name) ?? []))
        doubts.set(lineage, { formerly: "moved" });
      else if (hidden.some(({ blob, path }) => blob === SUBMODULE || posix.extname(path) === extension))
        doubts.set(lineage, { mayBeOlder: true });
    }
  }

  // A file of types may describe code that shipped long before.
  const described = newcomers.filter(({ file }) => TYPES_ONLY.test(file.path));
  const found = await searchReleases(
    history,
    described.map(({ lacking, declaration }) => ({
      release: lacking,
      among: isScript,
      texts: [declaration.name],
    })),
    (names) => {
      const findNames = nameFinder(names);
      return (bytes, path) => findNames(new Outline(path, bytes.toString())).used;
    },
  );
  for (const [at, { lineage }] of described.entries())
    if (found[at] !== undefined) doubts.set(lineage, { formerly: "undocumented" });
  return doubts;
}

/** Whether a namesake left another file or type as the declaration came. */
function cameFromElsewhere(
  { file, declaration }: DeclarationInFile,
  namesakes: Turnover["lostDeclarations"],
): boolean {
  const { kind, scope, signature } = declaration;
  return namesakes.some(({ item, path }) =>
    // Plugins have options of the same names, and share them only through fragments.
    kind === "option"
      ? item.scope === scope && (isFragment(path) || isFragment(file.path))
      : item.signature === signature || (item.scope === scope && path !== file.path),
  );
}
