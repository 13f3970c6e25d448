import type { Outline } from "../../../outline/outline.js";
import { C_FAMILY } from "../../../outline/outline.js";
import { declaredOn, nextDeclaration, place, term } from "../../../outline/subject.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import type { Style } from "./style.js";

const MACRO = /_(AVAILABLE|DEPRECATED)(?:_[A-Z]+){0,2}_IN_(\d+(?:_\d+)+)(?=(?:_FOR)?\b)/g;
const LONGEST_DEFINE = 40;

/** `GLIB_AVAILABLE_IN_2_76`, `GDK_DEPRECATED_IN_4_10_FOR(…)` and their forms for types, macros and enumerators. */
export const glib: Style = {
  files: C_FAMILY,
  hint: /_(?:AVAILABLE|DEPRECATED)(?:_[A-Z]+){0,2}_IN_\d/,
  *find(file) {
    for (const { 0: macro, 1: kind, 2: digits = "", index } of file.text.matchAll(MACRO)) {
      const before = file.before(index).replace(/\w*$/, "");
      const line = file.lineOf(index);
      // The header that defines these macros annotates nothing.
      const isDefined = /^\s*#(?!\s*define\s+\w+[\s(])|^\s*#\s*define\s+\w+_IN_\d/.test(before);
      if (isDefined || file.isInComment(index) || /\/[/*]|"/.test(before)) continue;
      yield {
        start: index + macro.length - digits.length,
        written: digits.replaceAll("_", "."),
        role: kind === "AVAILABLE" ? "added" : "deprecated",
        subject: () => subjectOf(file, line, before),
        isInName: true,
      };
    }
  },
};

/** It is in the body of a macro, before a function, or after the name of a type or an enumerator. */
function subjectOf(file: Outline, line: number, before: string): Subject {
  let first = line;
  while (line - first < LONGEST_DEFINE && file.line(first - 1).endsWith("\\")) first--;
  if (/^\s*#/.test(file.line(first))) return declaredOn(file, first);
  if (before.trim() === "") return nextDeclaration(file, line);
  const name = /\w+(?=\s+$)/.exec(before)?.[0];
  return name === undefined || /^(?:extern|static|inline)$/.test(name) ? place(before.trim()) : term(name);
}
