import type { History, Seen } from "../../../history/history.js";
import type { Outline } from "../../../outline/outline.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import { groupBy } from "../../../collections/group-by.js";
import { oncePer } from "../../../collections/once-per.js";
import type { Presence } from "../../../rule/presence.js";
import type { Release } from "../../../rule/timeline.js";
import { isBinary, LARGEST_FILE } from "../skipped-files.js";
import { bareName, foldWord, nameFinder, wordFinder } from "./find-names.js";
import { subjectKey, type MarkReader, type Marks } from "./marks.js";
import type { Probe } from "./probe.js";

const keyOf = oncePer<Subject, string>(subjectKey);

/** Whether each subject is exported, by its key. */
type Exports = ReadonlyMap<string, boolean>;

/** All that is kept of one version of a file. */
export class Sighting {
  readonly marks: Marks;
  readonly #unannotated: Exports | undefined;
  readonly #words: ReadonlySet<string> | undefined;

  constructor(marks: Marks, unannotated: readonly (readonly [string, boolean])[], words: readonly string[]) {
    this.marks = marks;
    this.#unannotated = unannotated.length > 0 ? new Map(unannotated) : undefined;
    this.#words = words.length > 0 ? new Set(words) : undefined;
  }

  /** Whether it has one of the subjects that were asked about. */
  has(subject: Subject): boolean {
    if (subject.kind === "file" || (subject.kind === "term" && this.#words?.has(foldWord(subject.name))))
      return true;
    const key = keyOf(subject);
    const annotated = this.marks.bySubject.get(key)?.at(-1);
    const isExported = annotated ? (annotated.subject.isExported ?? false) : this.#unannotated?.get(key);
    // A declaration that was private had not shipped.
    return isExported !== undefined && (isExported || !subject.isExported);
  }
}

/** One file in each release. */
export type FilePast = (release: Release) => Seen<Sighting>;

/** Reads each version that the probes' files have in some releases. `chosen` are those to read now, for each path. */
export async function readPasts(
  history: History,
  reader: MarkReader,
  probes: readonly Probe[],
  releases: readonly Release[],
  chosen: (path: string) => readonly Release[] = () => releases,
): Promise<Map<string, FilePast>> {
  const byPath = groupBy(probes.map((probe) => [probe.path, probe]));
  let current: { readonly path: string; readonly sight: ReturnType<typeof sighter> } | undefined;
  const survey = await history.surveyIn(
    await history.index([...byPath.keys()], releases),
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
    chosen,
  );
  return new Map([...byPath.keys()].map((path) => [path, survey(path)]));
}

export function presenceOf(past: FilePast, subject: Subject): Presence {
  return (release) => {
    const seen = past(release);
    return seen === "unreadable" ? seen : seen !== "no file" && seen.has(subject) ? "carries" : "lacks";
  };
}

/** A subject is in a file that annotates it. Only the others are searched for. */
export function sighter(probes: readonly Probe[]): (file: Outline, marks: Marks) => Sighting {
  const subjects = probes.flatMap(({ mark, quoted }) => [mark.subject, quoted ?? []].flat());
  const declared = subjects.filter(({ kind }) => kind === "declaration" || kind === "key");
  const findNames = nameFinder(declared.map(({ name }) => name));
  const findWords = wordFinder(subjects.flatMap(({ kind, name }) => (kind === "term" ? name : [])));
  let last:
    | { readonly sighting: Sighting; readonly missing: Set<string>; readonly found: string }
    | undefined;

  return (file, marks) => {
    const isAlike = marks === last?.sighting.marks;
    const missing = isAlike
      ? last!.missing
      : new Set(declared.flatMap((one) => (marks.bySubject.has(keyOf(one)) ? [] : bareName(one.name))));
    const others = findNames(file, missing).declared.map((one) => [subjectKey(one), one.isExported]);
    const found = JSON.stringify([others, [...findWords(file.text)]]);
    if (!isAlike || found !== last?.found) {
      // Parsed again, since a slice of the text would keep all of it in memory.
      const sighting = new Sighting(marks, ...(JSON.parse(found) as [[string, boolean][], string[]]));
      last = { sighting, missing, found };
    }
    return last.sighting;
  };
}
