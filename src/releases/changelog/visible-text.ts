// Every repeat is bounded or stops at its own opener, which keeps the whole pass linear.
const CODE_OR_COMMENT =
  /^[ \t]*(?<fence>```|~~~)[`~]*[^`\n]*\n(?<block>(?:(?![ \t]*(?:```|~~~)).*\n){0,2000})[ \t]*\k<fence>[`~]*|(?<![`\\])(?<ticks>`{1,3})(?!`)(?<span>(?:[^\n]|\n(?!\n)){1,500}?)(?<!`)\k<ticks>(?!`)|<!--/gm;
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

/** What a reader sees of Markdown: no URLs, link definitions, comments, tags or emphasis marks. */
export function visibleText(markdown: string): string {
  const { prose, code } = setCodeAside(markdown.replace(/\r\n?/g, "\n").replaceAll(SET_ASIDE, ""));
  return prose
    .replace(LINK_DEFINITION, "")
    .replace(IMAGE_TEXT, "[")
    .replace(LINK_TARGET, "]")
    .replace(HTML_TAG, (_tag, name: string) => (INLINE_TAG.test(name) ? "" : " "))
    .replace(URL, " ")
    .replace(EMPHASIS, "$1$2$3")
    .replace(ESCAPE_OR_BRACKET, "$1")
    .replace(ENTITY, decodeEntity)
    .replace(SET_ASIDE_CODE, (_mark, index: string) => code[Number(index)]?.replace(URL, " ") ?? "")
    .trim();
}

/** Code shows its markup, and a comment hides its code, so one pass from the left decides both. */
function setCodeAside(text: string): { prose: string; code: string[] } {
  const code: string[] = [];
  const lastCommentEnd = text.lastIndexOf("-->");
  let prose = "";
  let from = 0;
  CODE_OR_COMMENT.lastIndex = 0;
  for (let match = CODE_OR_COMMENT.exec(text); match !== null; match = CODE_OR_COMMENT.exec(text)) {
    const shown = match.groups?.block ?? match.groups?.span;
    if (shown === undefined && match.index > lastCommentEnd) continue;
    prose += text.slice(from, match.index);
    if (shown === undefined) CODE_OR_COMMENT.lastIndex = text.indexOf("-->", match.index) + "-->".length;
    else prose += `${SET_ASIDE}${code.push(shown) - 1}${SET_ASIDE}`;
    from = CODE_OR_COMMENT.lastIndex;
  }
  return { prose: prose + text.slice(from), code };
}

function decodeEntity(entity: string, decimal?: string, hex?: string, name?: string): string {
  if (name !== undefined) return NAMED_ENTITIES[name.toLowerCase()] ?? entity;
  return String.fromCodePoint(decimal === undefined ? Number.parseInt(hex ?? "", 16) : Number(decimal));
}
