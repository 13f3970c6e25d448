import { declarationAt, type Declaration } from "../../../outline/declaration.js";
import type { Outline } from "../../../outline/outline.js";

/** Deeper lines are statements in nearly every language. */
const DEEPEST_MEMBER = 16;
const MAY_DECLARE =
  /\b(?:def(?:p|macro|guard|delegate|module)?|fn|func?|function|class|interface|enum|struct|type|pub|public|protected|export)\b/;

export interface Member {
  readonly scope: string;
  /** A type is not renamed to a function, nor a function to a type, and most languages tell them apart by case. */
  readonly isCapitalised: boolean;
}

export function isCapitalised(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

/** The functions, types and public values that a file declares, to see which of them a release removed. */
export function* membersOf(file: Outline): Generator<Declaration> {
  for (let line = 0; line < file.lineCount; line++) {
    if (file.isBlank(line) || file.indent(line) > DEEPEST_MEMBER || file.isComment(line)) continue;
    const declared = MAY_DECLARE.test(file.line(line)) ? declarationAt(file, line) : undefined;
    if (declared !== undefined) yield declared;
  }
}
