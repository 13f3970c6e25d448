import type { Annotation } from "../../../rule/annotations/model.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import { compareNumbers } from "../../../rule/annotations/numbers.js";
import type { Digest } from "./digest.js";
import { FACTS } from "./facts.js";

/** A name in backticks, alone or after a Sphinx role. */
const QUOTED_NAME = /`[~.:-]*(?:[\w-]+\.)*([A-Za-z_][\w-]{3,})(?:\(\))?`/;

/** An annotation of the work tree, and what to ask of old files about it. */
export interface Probe {
  readonly annotation: Annotation;
  /** From the root. */
  readonly path: string;
  readonly fact: string;
  readonly wording: string;
  /** Whether a file has it: word for word, or reworded but as many times as today. */
  isIn(digest: Digest): boolean;
  /** It says that its whole subject was added, and no other annotation says so of an earlier release. */
  readonly datesSubject: boolean;
  /** What it says was added: its subject, or a name that its remark quotes, as in "Added `timeout`". */
  readonly announced: Subject | undefined;
  /** No other annotation of its file differs from it only in value. */
  readonly isAlone: boolean;
  /** Its file in the work tree. */
  today(): Digest;
}

/** Takes the annotations of one file. */
export function probesOf(
  path: string,
  annotations: readonly Annotation[],
  digestToday: (annotation: Annotation) => Digest,
): Probe[] {
  const copies = new Map<string, number>();
  const lowest = new Map<string, readonly number[]>();
  const subjectKey = ({ subject }: Annotation): string => FACTS.overload(subject);
  for (const annotation of annotations) {
    for (const fact of [FACTS.annotation(annotation, path), FACTS.revalued(annotation, path)])
      copies.set(fact, (copies.get(fact) ?? 0) + 1);
    const { value } = annotation;
    const known = lowest.get(subjectKey(annotation));
    if (value.kind === "version" && (known === undefined || compareNumbers(value.numbers, known) < 0))
      lowest.set(subjectKey(annotation), value.numbers);
  }
  return annotations.map((annotation) => {
    const { role, remark, subject, value } = annotation;
    const fact = FACTS.annotation(annotation, path);
    const wording = FACTS.wording(annotation, path);
    const least = lowest.get(subjectKey(annotation));
    const isLowest =
      least === undefined || (value.kind === "version" && compareNumbers(value.numbers, least) === 0);
    const name = role === "added" ? QUOTED_NAME.exec(remark)?.[1] : undefined;
    const datesSubject =
      role === "added" && remark === "" && isLowest && subject.kind !== "place" && !subject.isOverride;
    return {
      annotation,
      path,
      fact,
      wording,
      isIn: (digest) => digest.count(wording) > 0 || digest.count(fact) >= (copies.get(fact) ?? 1),
      datesSubject,
      announced: datesSubject ? subject : name === undefined ? undefined : { kind: "term", name, scope: "" },
      isAlone: copies.get(FACTS.revalued(annotation, path)) === 1,
      today: () => digestToday(annotation),
    };
  });
}
