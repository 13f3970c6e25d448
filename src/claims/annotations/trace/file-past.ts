import type { History, Seen } from "../../../history/history.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import { groupBy } from "../../../rule/group-by.js";
import type { Presence } from "../../../rule/presence.js";
import type { Release } from "../../../rule/timeline.js";
import { isBinary, LARGEST_FILE } from "../skipped-files.js";
import { bareName, foldWord, nameFinder, wordFinder } from "./find-names.js";
import { type FileText, subjectKey, type MarkReader, type Marks } from "./marks.js";
import type { Probe } from "./probe.js";

/** All that is kept of one version of a file. */
export interface Sighting {
  readonly marks: Marks;
  /** Whether it has one of the subjects that were asked about. */
  has(subject: Subject): boolean;
}

/** One file in each release. */
export type FilePast = (release: Release) => Seen<Sighting>;

/** Reads each version that the probes' files have in some releases. `indexed` are those that will be asked about later too. */
export async function readPasts(
  history: History,
  reader: MarkReader,
  probes: readonly Probe[],
  releases: readonly Release[],
  indexed = releases,
): Promise<Map<string, FilePast>> {
  const byPath = groupBy(probes.map((probe) => [probe.path, probe]));
  let current: { readonly path: string; readonly sight: ReturnType<typeof sighter> } | undefined;
  const survey = await history.surveyIn(
    await history.index([...byPath.keys()], indexed),
    [...byPath.keys()],
    {
      maxBytes: LARGEST_FILE,
      read(bytes, path, blob) {
        if (isBinary(bytes)) return undefined;
        if (current?.path !== path) current = { path, sight: sighter(byPath.get(path) ?? []) };
        const file = reader.open(path, bytes.toString());
        return current.sight(file, reader.read(file, blob));
      },
    },
    releases,
  );
  const places = new Map(releases.map(({ commit }, place) => [commit, place]));
  return new Map(
    [...byPath.keys()].map((path): [string, FilePast] => {
      const seen = releases.map((release) => survey(path, release));
      return [path, ({ commit }) => seen[places.get(commit) ?? -1] ?? "unreadable"];
    }),
  );
}

export function presenceOf(past: FilePast, subject: Subject): Presence {
  return (release) => {
    const seen = past(release);
    return seen === "unreadable" ? seen : seen !== "no file" && seen.has(subject) ? "carries" : "lacks";
  };
}

/** A subject is in a file that annotates it. Only the others are searched for. */
export function sighter(probes: readonly Probe[]): (file: FileText, marks: Marks) => Sighting {
  const subjects = probes.flatMap(({ mark, quoted }) => [mark.subject, quoted ?? []].flat());
  const declared = subjects.filter(({ kind }) => kind === "declaration" || kind === "key");
  const findNames = nameFinder(declared.map(({ name }) => name));
  const findWords = wordFinder(subjects.flatMap(({ kind, name }) => (kind === "term" ? name : [])));
  let last: (Sighting & { readonly found: string }) | undefined;
  let annotated = {
    keys: new Map<string, boolean>(),
    missing: new Set<string>(),
  };

  return (file, marks) => {
    if (marks !== last?.marks) {
      const keys = new Map(
        marks.all.map(({ subject }) => [subjectKey(subject), subject.isExported ?? false]),
      );
      const missing = declared.filter((subject) => !keys.has(subjectKey(subject)));
      annotated = {
        keys,
        missing: new Set(missing.map(({ name }) => bareName(name))),
      };
    }
    const { keys } = annotated;
    const others = findNames(file, annotated.missing).declared.map(
      (one) => [subjectKey(one), one.isExported] as const,
    );
    const words = [...findWords(file.text)];
    const found = JSON.stringify([others, words]);
    if (marks === last?.marks && found === last.found) return last;
    // Parsed again, since a slice of the text would keep all of it in memory.
    const [ownOthers, ownWords] = JSON.parse(found) as [[string, boolean][], string[]];
    const [declarations, wordSet] = [new Map(ownOthers), new Set(ownWords)];
    function has(subject: Subject): boolean {
      if (subject.kind === "file" || (subject.kind === "term" && wordSet.has(foldWord(subject.name))))
        return true;
      const isExported = keys.get(subjectKey(subject)) ?? declarations.get(subjectKey(subject));
      // A declaration that was private had not shipped.
      return isExported !== undefined && (isExported || !subject.isExported);
    }
    return (last = { marks, has, found });
  };
}
