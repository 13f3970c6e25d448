import type { Outline } from "../../../outline/outline.js";
import type { Statement, Subject } from "../../../rule/annotations/statement.js";

type Traits = Pick<
  Statement,
  "isYaml" | "mayLookAhead" | "mayBeDeadline" | "takesNoPatch" | "isInName" | "misspelt"
>;

/** One annotation, as its style finds it. */
export interface StyleMatch extends Partial<Traits> {
  /** Where the value starts. */
  readonly start: number;
  /** The value and whatever follows it in the annotation. */
  readonly written: string;
  readonly role: Statement["role"];
  /** Called only for the annotations that are wanted, since it is most of the work. */
  readonly subject: () => Subject;
  /** It is an annotation only if its value is a version or a token. */
  readonly needsValue?: boolean;
  /** Its value looks like a token, and is there to stay. */
  readonly isMeant?: boolean;
}

/** Where a style's tag may be misspelt. */
interface Typo {
  /** Matches anything shaped like the tag, up to its value. It is global. */
  readonly shape: RegExp;
  /** The correct forms. A match whose letters are close to one is taken for it. */
  readonly tags: readonly string[];
  /** What the file must also have, where the shape alone is common in other files. */
  readonly beside?: RegExp;
}

/** One way of writing annotations. */
export interface Style {
  /** The paths that may have one. Absent for all. */
  readonly files?: RegExp;
  /** Matches every file that has one, and few others. It takes no flags, and captures nothing. */
  readonly hint: RegExp;
  /** Absent where a compiler rejects a misspelt tag. */
  readonly typos?: readonly Typo[];
  find(file: Outline): Iterable<StyleMatch>;
}

/** The value of a match whose pattern ends with a group named `written`. */
export function writtenIn(match: RegExpExecArray): Pick<StyleMatch, "start" | "written"> {
  const written = match.groups?.written ?? "";
  return { start: match.index + match[0].length - written.length, written };
}

/** Whether a match is the first thing on a line of code. */
export function opensCode(file: Outline, { index }: RegExpExecArray): boolean {
  return !file.isInComment(index) && file.before(index).trim() === "";
}
