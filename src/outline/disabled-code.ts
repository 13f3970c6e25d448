import { oncePer } from "../collections/once-per.js";
import { C_FAMILY, type Outline } from "./outline.js";

const DIRECTIVE = /^\s*#\s*(?:(?<off>if\s+0\b)|(?<opens>if)|(?<other>el(?:se|if))|endif)/;

/** Whether an offset is under the C preprocessor's `#if 0`. Such code is in a release's files, and not in the release. */
export function isDisabled(file: Outline, offset: number): boolean {
  return C_FAMILY.test(file.path) && disabledLines(file).has(file.lineOf(offset));
}

const disabledLines = oncePer((file: Outline): ReadonlySet<number> => {
  const lines = new Set<number>();
  if (!/^[ \t]*#[ \t]*if[ \t]+0\b/m.test(file.text)) return lines;
  let depth = 0;
  for (let line = 0; line < file.lineCount; line++) {
    const directive = DIRECTIVE.exec(file.line(line))?.groups;
    if (depth === 0) depth = Number(directive?.off !== undefined);
    else if (directive === undefined) lines.add(line);
    else if (directive.off ?? directive.opens) depth++;
    else if (directive.other === undefined || depth === 1) depth--;
  }
  return lines;
});
