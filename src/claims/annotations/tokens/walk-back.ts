import { commitsBetween } from "../../../history/commit-log.js";
import { WORK_TREE } from "../../../rule/timeline.js";
import { compareRevisions } from "./identity/compare-revisions.js";
import { LIKENESS } from "./identity/likeness.js";
import type { Match } from "./identity/match-occurrences.js";
import type { Occurrence } from "./identity/occurrence.js";
import { readSteps, type TokenSource, type ChangedFile } from "./read-steps.js";
import { Trail, type Descent, type End } from "./trail.js";

export interface Walk {
  /** Newest first. The first one has the occurrences to follow, and may be `WORK_TREE`. */
  readonly commits: readonly string[];
  /** Goes through the commits between two of those, where a direct comparison is not plain. */
  readonly looksCloser?: boolean;
  /** Stops the walk early for one placeholder. */
  readonly isFarEnough?: (occurrence: Occurrence) => boolean;
}

const MOST_STEPS_AT_ONCE = 64;

/**
 * Follows placeholders back through some commits, and returns each one's possible ends: one, where history can tell.
 * Each step compares two trees, so the cost does not depend on the commits between them, nor on how they were merged.
 */
export async function walkBack(
  source: TokenSource,
  walk: Walk,
  occurrences: readonly Occurrence[],
): Promise<(readonly End[])[]> {
  const { commits, looksCloser, isFarEnough } = walk;
  const trail = new Trail(occurrences, isFarEnough);
  const interest = {
    isFollowed: (path: string) => trail.revisionOf(path) !== undefined,
    isThorough: !looksCloser,
  };
  let at = 0;
  // Most walks end at the first step, so the first reads are small.
  for (
    let size = 1;
    at < commits.length - 1 && !trail.isOver;
    size = Math.min(size * 4, MOST_STEPS_AT_ONCE)
  ) {
    for (const files of await readSteps(source, commits.slice(at, at + size + 1), interest)) {
      if (files.some(({ path }) => interest.isFollowed(path))) await takeStep(source, walk, at, files, trail);
      at++;
    }
  }
  return trail.ends(commits.length - 1);
}

async function takeStep(
  source: TokenSource,
  { commits, looksCloser }: Walk,
  at: number,
  files: readonly ChangedFile[],
  trail: Trail,
): Promise<void> {
  const paths = files.map(({ path }) => path);
  const { origins, hasLoss } = compareRevisions(
    files.map(({ path, before, after }) => ({ before, after: trail.revisionOf(path) ?? after })),
  );
  const isPlain = (occurrence: Occurrence): boolean =>
    (origins.get(occurrence)?.likeness ?? LIKENESS.none) >= LIKENESS.sameLine;
  const unsure =
    hasLoss && looksCloser
      ? paths.flatMap((path) => trail.occurrencesIn(path)).filter((occurrence) => !isPlain(occurrence))
      : [];
  const [newer = WORK_TREE, older = WORK_TREE] = commits.slice(at, at + 2);
  const stepwise =
    unsure.length > 0
      ? await lookCloser(
          source,
          [newer, ...(await commitsBetween(source.history, newer, older)), older],
          unsure,
          files,
        )
      : undefined;
  trail.stepBack(
    at,
    paths,
    files.some(({ isHidden }) => isHidden),
    (occurrence) => weigh(origins.get(occurrence), stepwise?.get(occurrence)),
  );
}

/** Walks one step again, commit by commit. A rewording, a rename and a move are each plain when made apart. */
async function lookCloser(
  source: TokenSource,
  commits: readonly string[],
  unsure: readonly Occurrence[],
  files: readonly ChangedFile[],
): Promise<Map<Occurrence, Descent>> {
  const placeOf = ({ revision, start }: Occurrence): string => `${start} ${revision.path}`;
  const byPlace = new Map(
    files.flatMap(({ before }) => before?.occurrences ?? []).map((old) => [placeOf(old), old]),
  );
  const anyOlder = { from: [...byPlace.values()], mayBeNew: true };
  const ends = await walkBack(source, { commits }, unsure);
  return new Map(
    unsure.map((occurrence, index) => {
      const found = ends[index] ?? [];
      if (found.some(({ isSample }) => isSample)) return [occurrence, anyOlder];
      const from = found
        .filter(({ at }) => at === commits.length - 1)
        .map((end) => byPlace.get(placeOf(end.occurrence)) ?? end.occurrence);
      return [occurrence, { from, mayBeNew: from.length < found.length }];
    }),
  );
}

/** The commits know best, except that one which was removed and later written again is not plainly new. */
function weigh(direct: Match | undefined, stepwise: Descent | undefined): Descent | undefined {
  if (stepwise === undefined || direct === undefined || stepwise.from.length > 0) return stepwise ?? direct;
  const hasSameSubject = direct.likeness === LIKENESS.related || direct.likeness === LIKENESS.reworded;
  return hasSameSubject ? { from: direct.from, mayBeNew: true } : stepwise;
}
