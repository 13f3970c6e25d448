import type { PlaceholderRule } from "../../../io/config/placeholder-rule.js";
import { InputError } from "../../../io/input-error.js";
import { LIMITS } from "../../../io/limits.js";
import { matchEach } from "../../../io/read/time-limit.js";
import type { Range, Source } from "../../../io/syntax/source.js";

export const PROSE_FILE = /(?:\.(?:mdx?|markdown|rst|adoc|asciidoc|rdoc|txt)|(?:^|\/)[^./]+)$/i;

export interface Token extends Range {
  readonly rule: PlaceholderRule;
}

interface Searched extends Source {
  readonly rules: readonly PlaceholderRule[];
  readonly tokens: Token[];
}

/** Fills in each file's tokens. Only the user's own patterns run against the clock. */
export function addTokens(files: readonly Searched[]): void {
  const add = (file: Searched, literal: boolean): void => {
    for (const rule of file.rules) {
      if ((rule.token !== undefined) !== literal) continue;
      for (const { start, end } of findTokens(file, rule)) file.tokens.push({ start, end, rule });
    }
  };
  for (const file of files) add(file, true);
  matchEach(
    files.filter(({ rules }) => rules.some(({ token }) => token === undefined)),
    (file) => add(file, false),
  );
}

/** What a rule would stamp. */
function findTokens({ file, text }: Source, { token, pattern }: PlaceholderRule): Range[] {
  const tokens: Range[] = [];
  for (const { 0: match, index: start } of text.matchAll(pattern)) {
    const end = start + match.length;
    if (match === "" || (token !== undefined && isInName(text, { start, end }) && !PROSE_FILE.test(file)))
      continue;
    if (tokens.push({ start, end }) > LIMITS.placeholdersPerFile) {
      throw new InputError(
        `this file has more than the limit of ${LIMITS.placeholdersPerFile} placeholders.`,
        file,
      );
    }
  }
  return tokens;
}

/** In code, an underscore at a word's edge belongs to the name. In prose it is emphasis. */
function isInName(text: string, { start, end }: Range): boolean {
  return (
    /^_\w/.test(text.slice(Math.max(0, start - 1), start + 1)) || /^\w_/.test(text.slice(end - 1, end + 1))
  );
}
