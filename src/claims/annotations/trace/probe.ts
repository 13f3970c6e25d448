import type { Annotation } from "../../../rule/annotations/model.js";
import { compareNumbers } from "../../../rule/annotations/numbers.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import { BARE_TOKEN } from "../to-annotations.js";
import { alikeIn, markOf, marksOf, type Mark } from "./marks.js";

/** A name in backticks, alone or after a Sphinx role. */
const QUOTED_NAME = /`[~.:-]*(?:[\w-]+\.)*([A-Za-z_][\w-]{3,})(?:\(\))?`/;

/** What to look for in the old versions of one file, for one annotation. */
export interface Probe {
  /** From the root. */
  readonly path: string;
  readonly mark: Mark;
  /** How many annotations of its file have its subject, role and value. */
  readonly copies: number;
  /** No other annotation of its file differs from it only in value. */
  readonly isAlone: boolean;
  /** It says that its whole subject was added, and no other annotation says so of an earlier release. */
  readonly datesSubject: boolean;
  /** A name that its remark says was added, as in "Added `timeout`". */
  readonly quoted: Subject | undefined;
}

/** Takes the annotations of one file. */
export function probesOf(path: string, annotations: readonly Annotation[]): Probe[] {
  const marks = marksOf(annotations.map(markOf));
  return marks.all.map((mark) => {
    const { subject, role, value, remark, subjectKey } = mark;
    const alike = alikeIn(marks, mark);
    const isLowest =
      subject.kind !== "place" &&
      (marks.bySubject.get(subjectKey) ?? []).every(
        ({ value: other }) =>
          other.kind !== "version" ||
          (value.kind === "version" && compareNumbers(value.numbers, other.numbers) <= 0),
      );
    const name = role === "added" ? QUOTED_NAME.exec(remark)?.[1] : undefined;
    return {
      path,
      mark,
      copies: alike.filter((other) => other.value.key === value.key).length,
      isAlone: alike.filter((other) => other.remark === remark).length === 1,
      datesSubject: role === "added" && remark === "" && isLowest,
      quoted: name === undefined ? undefined : { kind: "term", name, scope: "" },
    };
  });
}

/** For a subject that has no annotation. */
export function subjectProbe(path: string, subject: Subject): Probe {
  const mark = markOf({ ...BARE_TOKEN, subject });
  return { path, mark, copies: 1, isAlone: true, datesSubject: true, quoted: undefined };
}

/** What it says was added. */
export function announcedBy({ datesSubject, mark, quoted }: Probe): Subject | undefined {
  return datesSubject ? mark.subject : quoted;
}
