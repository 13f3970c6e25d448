import { formerPaths } from "../../history/commit-log.js";
import type { History } from "../../history/history.js";
import { LIMITS } from "../../io/limits.js";
import { groupBy } from "../../collections/group-by.js";
import { anyOf, type Presence } from "../../rule/presence.js";
import { WORK_TREE, type Release } from "../../rule/timeline.js";
import type { EvidenceFile } from "./evidence.js";

/** A name that an evidence file has or had, and the releases in which to look for it under that name. */
interface Name {
  readonly path: string;
  readonly file: EvidenceFile;
  readonly releases: ReadonlySet<Release>;
}

/** Which releases show each floor's evidence, under the file's earlier names too. */
export async function traceEvidence(
  history: History,
  files: ReadonlyMap<string, EvidenceFile>,
  evidencedNow: ReadonlySet<string>,
): Promise<Map<string, Presence>> {
  const releases = new Set(history.timeline.readable.filter(({ commit }) => commit !== WORK_TREE));
  const found: (readonly [floor: string, Presence])[] = [];
  const followed = new Set<string>();
  let names: Name[] = [...files].map(([path, file]) => ({ path, file, releases }));
  while (names.length > 0) {
    const byPath = groupBy(names.map(({ path, file }) => [path, file]));
    const index = await history.index([...byPath.keys()]);
    const withTexts = [...byPath].filter(([, sharing]) => sharing.some(({ byContent }) => byContent));
    const absent = names.flatMap(({ path, file, releases: wanted }): Name | [] => {
      const rest = new Set([...wanted].filter(({ commit }) => !index.has(path, commit)));
      return rest.size > 0 && !followed.has(path) ? { path, file, releases: rest } : [];
    });
    for (const { path } of absent) followed.add(path);
    const [shownBy, earlier] = await Promise.all([
      history.surveyIn(
        index,
        withTexts.map(([path]) => path),
        {
          maxBytes: LIMITS.textBytes,
          refusesLarger: true,
          read: (bytes, path) =>
            new Set(byPath.get(path)?.flatMap(({ byContent }) => byContent?.(bytes) ?? [])),
        },
      ),
      earlierNames(history, absent),
    ]);
    for (const { path, file, releases: wanted } of names) {
      const there = [...wanted].filter(({ commit }) => index.has(path, commit));
      const shownIn = shownBy(path);
      const shown = new Map(there.map((release) => [release.commit, shownIn(release)]));
      for (const floor of file.floors) {
        const needsText = !file.byPresence.includes(floor);
        const presence: Presence = ({ commit }) => {
          const seen = shown.get(commit);
          if (seen === undefined || (needsText && seen === "no file")) return "lacks";
          if (!needsText) return "carries";
          return typeof seen === "string" ? "unreadable" : seen.has(floor) ? "carries" : "lacks";
        };
        found.push([floor, presence]);
      }
    }
    names = earlier;
  }
  return new Map(
    [...groupBy(found)].map(([floor, places]): [string, Presence] => {
      const inCommits = anyOf(places);
      const today = evidencedNow.has(floor) ? "carries" : "lacks";
      return [floor, (release) => (release.commit === WORK_TREE ? today : inCommits(release))];
    }),
  );
}

async function earlierNames(history: History, names: readonly Name[]): Promise<Name[]> {
  if (names.length === 0) return [];
  const { readable, facts } = history.timeline;
  // Each name was given after the last release that is without it, so older history need not be read.
  const behind = readable.filter(({ commit = "" }) => facts.isAncestor(commit, WORK_TREE));
  const lastWithout = names.map(({ releases }) => behind.findLastIndex((release) => releases.has(release)));
  const oldest = behind[lastWithout.reduce((left, right) => Math.min(left, right))];
  const former = await formerPaths(
    history,
    names.map(({ path }) => path),
    oldest ? [oldest] : [],
  );
  return names.flatMap((name) => (former.get(name.path) ?? []).map((path) => ({ ...name, path })));
}
