import type { AnnotationProblem } from "./model.js";
import { nearby, problemAt, writable, type Numbered } from "./numbered.js";
import { compareNumbers } from "./numbers.js";
import type { VersionValue } from "./statement.js";

type MovedProblem = AnnotationProblem & { readonly kind: "annotation-moved" };

/**
 * A number that was true, and has been changed to a later one, as a bump script does that replaces the old version
 * everywhere. `moves` counts the releases that changed it, and is 0 where the last release still had the true one.
 */
export function movedNumber({ annotation, value, trace, releases }: Numbered): MovedProblem | undefined {
  if (annotation.role === "changed" || annotation.mayBeDeadline || annotation.mayLookAhead) return undefined;
  const { line } = releases;
  let [start, earliest, moves]: [number, VersionValue, number] = [line.length, value, 0];
  for (let at = line.length - 1; at >= 0; at--) {
    const release = line[at]!;
    if (release.commit === undefined) continue;
    const old = trace.valueIn(release);
    if (old?.key === earliest.key) {
      start = at;
      continue;
    }
    if (old?.kind !== "version" || compareNumbers(old.numbers, earliest.numbers) > 0) break;
    if (compareNumbers(old.numbers, earliest.numbers) < 0 && start < line.length) moves++;
    [start, earliest] = [at, old];
  }
  if (compareNumbers(earliest.numbers, value.numbers) === 0) return undefined;

  const { announced } = trace;
  const came = announced && announced.subject.kind !== "term" ? releases.date(announced.presence) : undefined;
  const first = came ? came.first : line[start];
  const before = line[line.indexOf(first!) - 1];
  const wasTrue =
    releases.means(earliest, first?.version) && (before === undefined || before.commit !== undefined);
  if (!wasTrue || releases.means(value, first?.version)) return undefined;
  const expected = writable(annotation, first?.version, releases);
  return {
    kind: "annotation-moved",
    ...problemAt(annotation, first),
    from: earliest.text,
    moves,
    expected,
    nearby: nearby(releases, {
      lacking: [before],
      carrying: [first],
      expected,
    }),
  };
}
