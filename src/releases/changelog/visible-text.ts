// Every repeat is bounded or stops at its own opener, which keeps the whole pass linear.
const CODE_OR_COMMENT =
  /^[ \t]*(?<fence>```|~~~)[`~]*(?![`~])[^`\n]*\n(?<block>(?:(?![ \t]*(?:```|~~~)).*\r?\n){0,2000})[ \t]*\k<fence>[`~]*|(?<![`\\])(?<ticks>`{1,3})(?!`)(?<span>(?:[^\n]|\n(?!\r?\n)){1,500}?)(?<!`)\k<ticks>(?!`)|<!--/gm;
const LINK_DEFINITION =
  /^ {0,3}\[(?!\^)[^[\]\n]{1,999}\]:[ \t]*(?:\n[ \t]*)?\S+(?:[ \t]+["'(].*)?[ \t]*$|^\.\. _[^:\n]+:.*$/gm;
const IMAGE_TEXT = /!\[[^[\]]*(?=\][([])/g;
const LINK_TARGET = /\](?:\((?:[^()\n]|\([^()\n]*\)){0,2000}\)|\[[^[\]\n]*\])/g;
const HTML_TAG = /<\/?([a-z][a-z\d-]*)(?:\s[^<>]*)?\/?>/gi;
const INLINE_TAG = /^(?:a|b|i|em|strong|code|kbd|small|span|sub|sup|tt)$/i;
const URL = /\b(?:[a-z]{2,10}:\/\/|www\.|mailto:)[!#-&(-;=?-_a-~]*/gi;
const EMPHASIS =
  /(?<![\\*])\*{1,3}(?=[^\s*])([^*]{1,500})(?<=\S)\*{1,3}|(?<![\w\\])_{1,3}(?=[^\s_])([^_]{1,500})(?<=\S)_{1,3}(?!\w)|~~([^~]{1,500})~~/g;
const ESCAPE_OR_BRACKET = /\\([!-/:-@[-`{-~]|\n)|[[\]`]|^[ \t]*>[ \t>]*/gm;
const ENTITY = /&(?:#(\d{1,6})|#x([\da-f]{1,5})|(amp|lt|gt|quot|apos|nbsp));/gi;
const NAMED_ENTITIES: Readonly<Record<string, string>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
};
const SET_ASIDE = "\uE000";
const SET_ASIDE_CODE = /\uE000(\d+)\uE000/g;

/** Each replacement copies its text, so very long notes are taken in pieces of about this length. */
const PIECE = 1 << 16;

interface Piece {
  prose: string;
  readonly code: string[];
}

/** What a reader sees of Markdown: no URLs, link definitions, comments, tags or emphasis marks. */
export function visibleText(markdown: string): string {
  return Array.from(setCodeAside(markdown), showPiece).join("").trim();
}

function showPiece({ prose, code }: Piece): string {
  return prose
    .replace(/\r\n?/g, "\n")
    .replace(LINK_DEFINITION, "")
    .replace(IMAGE_TEXT, "[")
    .replace(LINK_TARGET, "]")
    .replace(HTML_TAG, (_tag, name: string) => (INLINE_TAG.test(name) ? "" : " "))
    .replace(URL, " ")
    .replace(EMPHASIS, "$1$2$3")
    .replace(ESCAPE_OR_BRACKET, "$1")
    .replace(ENTITY, decodeEntity)
    .replace(
      SET_ASIDE_CODE,
      (_mark, index: string) => code[Number(index)]?.replaceAll("\r", "").replace(URL, " ") ?? "",
    );
}

/** Code shows its markup, and a comment hides its code, so one pass from the left decides both. */
function* setCodeAside(text: string): Generator<Piece> {
  const lastCommentEnd = text.lastIndexOf("-->");
  let piece: Piece = { prose: "", code: [] };
  let from = 0;
  function* addProse(end: number): Generator<Piece> {
    while (piece.prose.length + end - from > PIECE) {
      const lineEnd = text.slice(from, end).indexOf("\n", PIECE - piece.prose.length);
      if (lineEnd === -1) break;
      piece.prose += text.slice(from, (from += lineEnd + 1)).replaceAll(SET_ASIDE, "");
      yield piece;
      piece = { prose: "", code: [] };
    }
    piece.prose += text.slice(from, end).replaceAll(SET_ASIDE, "");
  }
  CODE_OR_COMMENT.lastIndex = 0;
  for (let match = CODE_OR_COMMENT.exec(text); match !== null; match = CODE_OR_COMMENT.exec(text)) {
    const shown = match.groups?.block ?? match.groups?.span;
    if (shown === undefined && match.index > lastCommentEnd) continue;
    yield* addProse(match.index);
    if (shown === undefined) CODE_OR_COMMENT.lastIndex = text.indexOf("-->", match.index) + "-->".length;
    else piece.prose += `${SET_ASIDE}${piece.code.push(shown) - 1}${SET_ASIDE}`;
    from = CODE_OR_COMMENT.lastIndex;
  }
  yield* addProse(text.length);
  yield piece;
}

function decodeEntity(entity: string, decimal?: string, hex?: string, name?: string): string {
  if (name !== undefined) return NAMED_ENTITIES[name.toLowerCase()] ?? entity;
  return String.fromCodePoint(decimal === undefined ? Number.parseInt(hex ?? "", 16) : Number(decimal));
}
