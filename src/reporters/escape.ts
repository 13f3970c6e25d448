/** What a terminal obeys, ends a line, or reorders the text around it. */
// oxlint-disable-next-line no-control-regex -- these are the characters to find
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text that a terminal only shows, and that GitHub Actions and Azure Pipelines take for no command. */
export function printable(text: string): string {
  return text
    .replace(UNPRINTABLE, escapeCharacter)
    .replace(/^([^\S\n]*):(?=:)/gm, (_match, indent: string) => indent + escapeCharacter(":"))
    .replace(/#(?=#(?:vso)?\[)/g, escapeCharacter);
}

export function printableLine(text: string): string {
  return printable(text.replaceAll("\n", escapeCharacter("\n")));
}
