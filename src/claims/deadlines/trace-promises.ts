import { posix } from "node:path";
import type { History } from "../../history/history.js";
import { searchReleases } from "../../history/search.js";
import { compareNumbers } from "../../rule/annotations/numbers.js";
import { dueIn } from "../../rule/deadlines/judge-deadline.js";
import type { Presence, State } from "../../rule/presence.js";
import { LARGEST_FILE } from "../annotations/skipped-files.js";
import type { FoundPromise } from "./find-promises.js";
import { isShippedSource } from "./shipped-source.js";

export interface PlacedPromise {
  /** From the root. */
  readonly path: string;
  readonly promise: FoundPromise;
  /** All those of its file. */
  readonly siblings: readonly FoundPromise[];
}

type Find = (path: string, text: string) => FoundPromise[];

/** Reads only the files with a promise that has fallen due, and only in the releases that decide it. */
export async function tracePromises(
  history: History | undefined,
  promises: readonly PlacedPromise[],
  find: Find,
): Promise<(placed: PlacedPromise) => Presence> {
  const states = new Map(promises.map((placed) => [placed, new Map<string | undefined, State>()]));
  const presenceOf = (placed: PlacedPromise): Presence => {
    return ({ commit }) => states.get(placed)?.get(commit) ?? "unreadable";
  };
  if (history === undefined) return presenceOf;
  const dueOf = dueIn(history.timeline);
  const questions = promises.flatMap((placed) =>
    (dueOf(placed.promise)?.witnesses ?? []).map((release) => ({ placed, release })),
  );
  if (questions.length === 0) return presenceOf;

  const read = (bytes: Buffer, path: string): FoundPromise[] => structuredClone(find(path, bytes.toString()));
  const releases = new Set(questions.map(({ release }) => release));
  const survey = await history.survey(
    [...new Set(questions.map(({ placed }) => placed.path))],
    { maxBytes: LARGEST_FILE, read },
    history.timeline.readable.filter((release) => releases.has(release)),
  );
  const missing = questions.filter(({ placed, release }) => {
    const seen = survey(placed.path)(release);
    const state =
      seen === "unreadable" ? seen : seen !== "no file" && isAmong(placed, seen) ? "carries" : "lacks";
    states.get(placed)?.set(release.commit, state);
    return seen === "no file";
  });

  // A file that has moved, or changed its language, keeps the rest of its name.
  const stemOf = (path: string): string => posix.parse(path).name.replace(/^_/, "");
  const stems = new Set(missing.map(({ placed }) => stemOf(placed.path)));
  const among = (path: string): boolean => stems.has(stemOf(path)) && isShippedSource(path);
  const found = await searchReleases(
    history,
    missing.map(({ placed, release }) => ({
      release,
      among,
      texts: [placed.promise.key],
      skips: (path) => stemOf(path) !== stemOf(placed.path),
    })),
    () => (bytes, path) => read(bytes, path).map(({ key }) => key),
  );
  for (const [at, { placed, release }] of missing.entries())
    if (found[at] !== undefined) states.get(placed)?.set(release.commit, "carries");
  return presenceOf;
}

/** It has the same words, or was reworded: its file has gained no promise of that number. */
function isAmong({ promise, siblings }: PlacedPromise, old: readonly FoundPromise[]): boolean {
  const alike = (all: readonly FoundPromise[]): number =>
    all.filter(({ numbers }) => compareNumbers(numbers, promise.numbers) === 0).length;
  return old.some(({ key }) => key === promise.key) || alike(old) >= alike(siblings);
}
