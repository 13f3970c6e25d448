import { insertAt, perSource, usual, type Replacement, type AnnotateRequest } from "./writer.js";

interface Line {
  /** Where it ends in its comment. */
  readonly end: number;
  /** The blanks and the star or slashes before its text. */
  readonly lead: string;
  readonly text: string;
  /** It opens with a block tag, and is not in an example. */
  readonly isTag: boolean;
  /** It is a tag's line, or comes after one. */
  readonly isInTags: boolean;
}

/** How a file's `@since` tags stand. */
interface Habits {
  readonly gap: string;
  readonly isFirstTag: boolean;
  readonly blankAfterProse: boolean;
  readonly blankAfterTag: boolean;
  readonly blankBeforeTag: boolean;
}

/** Takes a comment without its closing delimiter. */
function linesOf(comment: string): Line[] {
  const lines: Line[] = [];
  let isExample = false;
  let isInTags = false;
  for (const match of comment.matchAll(/^([ \t]*(?:\/\*\*|\/{3}|\*)?[ \t]*)(.*)/gm)) {
    const [whole, lead = "", text = ""] = match;
    // Between the two characters of a CRLF there is no line.
    if (whole === "" && comment.startsWith("\r\n", match.index - 1) && match.index > 0) continue;
    const isTag: boolean = !isExample && /^@[a-z]/.test(text);
    isInTags ||= isTag;
    if (text.startsWith("```")) isExample = !isExample;
    else if (/<\/?pre\b/.test(text)) isExample = text.lastIndexOf("<pre") > text.lastIndexOf("</pre");
    lines.push({ end: match.index + whole.length, lead, text: text.trimEnd(), isTag, isInTags });
  }
  return lines;
}

const habitsOf = perSource((text): Habits => {
  const uses = text.split("*/").flatMap((chunk) => {
    const start = chunk.lastIndexOf("/**");
    const lines = start !== -1 && chunk.includes("@since", start) ? linesOf(chunk.slice(start)) : [];
    const index = lines.findIndex((line) => line.isTag && line.text.startsWith("@since"));
    if (index === -1) return [];
    return {
      gap: /^@since([ \t]*)/.exec(lines[index]?.text ?? "")?.[1] || " ",
      above: lines.slice(0, index).findLast((line) => line.text !== ""),
      below: lines.slice(index + 1).find((line) => line.text !== ""),
      blankAbove: lines[index - 1]?.text === "",
      blankBelow: lines[index + 1]?.text === "",
    };
  });
  const among = (keep: (use: (typeof uses)[number]) => unknown): typeof uses => uses.filter(keep);
  return {
    gap: usual(
      uses.map(({ gap }) => gap),
      " ",
    ),
    isFirstTag: usual(
      among(({ above, below }) => above?.isInTags || below?.isTag).map(({ above }) => !above?.isInTags),
      false,
    ),
    blankAfterProse: usual(
      among(({ above }) => above?.isInTags === false).map((use) => use.blankAbove),
      true,
    ),
    blankAfterTag: usual(
      among(({ above }) => above?.isInTags).map((use) => use.blankAbove),
      false,
    ),
    blankBeforeTag: usual(
      among(({ below }) => below?.isTag).map((use) => use.blankBelow),
      false,
    ),
  };
});

/** `@since 1.4` in Javadoc, JSDoc or PHPDoc, as the last tag unless the file puts it first. */
export function sinceTag({ source, doc, indent, value, eol }: AnnotateRequest): Replacement | undefined {
  // An annotation is only read in a comment that opens its line.
  if (indent === undefined) return undefined;
  const habits = habitsOf(source);
  const comment = source.text.slice(doc.start, doc.end);
  const isBlock = comment.startsWith("/*");
  let length = comment.length - (isBlock ? "*/".length : 0);
  if (isBlock) while (length > "/**".length && comment[length - 1] === "*") length--;
  const lines = linesOf(comment.slice(0, length));
  const written = lines.filter(({ text }) => text !== "");
  const inner = written.filter((line) => line !== lines[0]);
  const lead =
    (inner.find(({ isTag }) => isTag) ?? inner[0])?.lead ?? (isBlock ? `${indent} * ` : `${indent}/// `);
  const blank = eol + lead.trimEnd();
  const tag = `${eol}${lead}@since${habits.gap}${value}`;
  const after = (above: Line | undefined): string =>
    (above && (above.isInTags ? habits.blankAfterTag : habits.blankAfterProse) ? blank : "") + tag;

  const last = written.at(-1);
  if (isBlock && lines.length === 1) {
    const text = `/**${last ? eol + lead + last.text : ""}${after(last)}${eol}${indent} */`;
    return { ...doc, text };
  }
  const above = lines[lines.findIndex(({ isTag }) => isTag) - 1];
  if (habits.isFirstTag && above !== undefined) {
    const text = (above.text === "" ? tag : after(above)) + (habits.blankBeforeTag ? blank : "");
    return insertAt(doc.start + above.end, text);
  }
  const end = doc.start + ((last ?? lines[0])?.end ?? 0);
  if (!isBlock || last !== lines.at(-1)) return insertAt(end, after(last));
  // The comment closes on its last line of text.
  const start = doc.start + comment.slice(0, length).trimEnd().length;
  return { start, end, text: `${after(last)}${eol}${indent} ` };
}
