import { changesIn } from "../../../history/changes.js";
import { editsIn, sizesOf, timeOf } from "../../../history/commit-log.js";
import type { History } from "../../../history/history.js";
import { groupBy } from "../../../collections/group-by.js";
import { isSetAside, LARGEST_FILE } from "../skipped-files.js";
import { sighter } from "./file-past.js";
import type { MarkReader } from "./marks.js";
import type { Suspect } from "./suspect.js";
import { stepOf } from "./turnover.js";

/** Finds the commit that brought each released subject into its file, and how much other code that commit removed. */
export async function findIntroductions(
  history: History,
  reader: MarkReader,
  all: readonly Suspect[],
): Promise<void> {
  const suspects = all.filter(({ first }) => first !== undefined);
  if (suspects.length === 0) return;
  const { isAncestor } = history.timeline.facts;
  const byPath = groupBy(suspects.map(({ lineage, first }) => [lineage.pathIn(first), lineage.earliest]));
  const steps = new Map(suspects.map((suspect) => [stepOf(suspect).join(), stepOf(suspect)]));
  const [edits, changes] = await Promise.all([
    editsIn(history, [...byPath.keys()], [...steps.values()]),
    changesIn(history, [...steps.values()]),
  ]);
  const editsOf = groupBy(
    edits.reverse().flatMap(({ commit, after }) => (after ? [[after.path, { commit, after }] as const] : [])),
  );
  const between = suspects.map((suspect) => {
    const [from, to] = stepOf(suspect);
    const own = editsOf.get(suspect.lineage.pathIn(suspect.first)) ?? [];
    return own.filter(({ commit }) => isAncestor(commit, to) && !isAncestor(commit, from));
  });
  const sighters = new Map([...byPath].map(([path, probes]) => [path, sighter(probes)]));
  const contents = await history.read(
    between.flat().map(({ after }) => after),
    {
      maxBytes: LARGEST_FILE,
      read(bytes, path, blob) {
        const file = reader.open(path, bytes.toString());
        return sighters.get(path)?.(file, reader.read(file, blob));
      },
    },
  );
  const found = suspects.map(
    ({ subject }, at) => between[at]?.find(({ after }) => contents(after)?.has(subject))?.commit,
  );
  const sizes = await sizesOf(history, [...new Set(found.flatMap((commit) => commit ?? []))]);

  // What was removed from a file that never shipped cannot be an older form of the subject.
  const shipped = new Map(
    [...steps.keys()].map((key, at) => [
      key,
      new Set(changes[at]?.flatMap(({ before }) => before?.path ?? [])),
    ]),
  );
  for (const [at, suspect] of suspects.entries()) {
    const { lineage, first, named } = suspect;
    const { authored = Infinity, files = [] } = sizes.get(found[at] ?? "") ?? {};
    const counted = files.filter(({ path }) => !isSetAside(path));
    const old = counted.filter(({ path }) => shipped.get(stepOf(suspect).join())?.has(path));
    const commit = {
      id: sizes.has(found[at] ?? "") ? found[at] : undefined,
      added: counted.reduce((sum, { added }) => sum + added, 0),
      removed: old.reduce((sum, { removed }) => sum + removed, 0),
      removedBeside: old.find(({ path }) => path === lineage.pathIn(first))?.removed ?? 0,
      predatesNamed: authored < (await timeOf(history, named.commit ?? "")),
    };
    lineage.clues = { ...lineage.clues, commit };
  }
}
