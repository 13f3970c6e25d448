import type { Role } from "../../../rule/annotations/statement.js";
import type { Outline } from "../../../outline/outline.js";
import type { SubjectHint } from "../../../outline/subject.js";

/** One annotation, as its style finds it. */
export interface StyleMatch extends SubjectHint {
  /** Where the value starts. */
  readonly start: number;
  /** The value and whatever follows it in the annotation. */
  readonly written: string;
  readonly role: Role;
  /** The language lets it name a release that is yet to come. */
  readonly mayLookAhead?: boolean;
  /** It does not say "since", so it may give a deadline. */
  readonly mayBeDeadline?: boolean;
  readonly takesNoPatch?: boolean;
  readonly misspelt?: string;
}

/** One way of writing annotations. */
export interface Style {
  /** Matches every file that has one, and few others. It takes no flags. */
  readonly hint: RegExp;
  find(file: Outline): Iterable<StyleMatch>;
  findNearMisses?(file: Outline): Iterable<StyleMatch>;
}

/** The value of a match whose pattern ends with a group named `written`. */
export function writtenIn(match: RegExpExecArray): Pick<StyleMatch, "start" | "written"> {
  const written = match.groups?.written ?? "";
  return { start: match.index + match[0].length - written.length, written };
}
