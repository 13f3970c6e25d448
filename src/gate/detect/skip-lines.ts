/** `tools:`, `agent inspect:` or `"a key":`, also as the first key of a list's item or of a flow mapping. */
const STARTS_WITH_KEY =
  /^[\s[{-]*(?:(?:"[^"]*"|'[^']*')\s*:|(?:<<|[\p{L}\p{N}_$@][\p{L}\p{N}_$@./ -]*):(?:\s|$))/u;

/** Empties the lines that `detect.skipLines` matches, so that the others keep their numbers. JSON has no such lines. */
export function withoutSkippedLines(file: string, text: string, skipLines: RegExp | undefined): string {
  if (skipLines === undefined || /\.jsonc?$/i.test(file)) return text;
  // A match in a comment says nothing of the line, which may be a use: `- Read # a -> b`.
  const isSkipped = (line: string): boolean =>
    line.replace(/\s#.*/s, "").search(skipLines) !== -1 && !STARTS_WITH_KEY.test(line);
  return text
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/)
    .map((line) => (isSkipped(line) ? "" : line))
    .join("\n");
}
