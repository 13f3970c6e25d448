import { escapeRegExp } from "../../../io/config/placeholder-rule.js";
import {
  declarationAt,
  isExportedAt,
  mayBeDeclared,
  type Declaration,
} from "../../../outline/declaration.js";
import type { Outline } from "../../../outline/outline.js";
import { groupBy } from "../../../collections/group-by.js";
import type { Subject } from "../../../rule/annotations/statement.js";

export interface NameUses {
  /** The names that are used outside comments. */
  readonly used: ReadonlySet<string>;
  readonly declared: readonly (Declaration & {
    readonly isExported: boolean;
  })[];
}

/** Ruby's and Elixir's `valid?` is the word `valid`. */
export function bareName(name: string): string {
  return name.replace(/[?!]$/, "");
}

/** Most languages tell a type from a function by this. */
export function isCapitalised(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

/** Only a type is followed into another scope. */
export function isType({ kind, name, signature }: Subject): boolean {
  return kind === "declaration" && signature === undefined && isCapitalised(name);
}

/** Makes a search for the declarations that some subjects may have been. Most files have no scope of theirs, and need none. */
export function formerFinder(subjects: readonly Subject[]): (file: Outline) => NameUses["declared"] {
  const findNames = nameFinder(subjects.map(({ name }) => name));
  const signs = new Set(subjects.map((one) => (isType(one) ? one.name : one.scope || bareName(one.name))));
  signs.delete("");
  const pattern = new RegExp(anyWord(signs));
  return (file) => (pattern.test(file.text) ? findNames(file).declared : []);
}

/** The boundary lets a search pass over the middle of a word. It knows nothing of `$`. */
function anyWord(words: ReadonlySet<string>): string {
  const byStart = groupBy(
    [...words].map((word) => [/^\w/.test(word) ? String.raw`\b` : "", escapeRegExp(word)]),
  );
  const choices = [...byStart].map(([boundary, some]) => `${boundary}(?:${some.join("|")})`);
  return `(?:${choices.join("|") || "(?!)"})(?![\\w$])`;
}

/** Makes a search for some names in code. `wanted` narrows it for one file, so that most need no outline. */
export function nameFinder(
  names: Iterable<string>,
): (file: Outline, wanted?: ReadonlySet<string>) => NameUses {
  const bare = new Set([...names].map(bareName).filter(Boolean));
  const pattern = new RegExp(anyWord(bare), "g");
  return (file, wanted = bare) => {
    const used = new Set<string>();
    const declared: NameUses["declared"][number][] = [];
    let lastLine = -1;
    // `matchAll` would copy the pattern for each file, which takes as long as the search.
    pattern.lastIndex = 0;
    for (let match; wanted.size > 0 && (match = pattern.exec(file.text)) !== null;) {
      const { 0: word, index } = match;
      if (!wanted.has(word) || /[\w$]/.test(file.text.charAt(index - 1))) continue;
      const line = file.lineOf(index);
      if (file.isComment(line)) continue;
      used.add(word);
      if (line === lastLine || !mayBeDeclared(file, index)) continue;
      lastLine = line;
      const found = declarationAt(file, line);
      if (found && wanted.has(bareName(found.name)))
        declared.push({ ...found, isExported: isExportedAt(file, line) });
    }
    return { used, declared };
  };
}

/** The same for `dry-run`, `dry_run` and `dryRun`. */
export function foldWord(word: string): string {
  return word.toLowerCase().replace(/[-_]/g, "");
}

/** Makes a search for some words anywhere in a text, in any case and with any dashes. It returns them folded. */
export function wordFinder(words: Iterable<string>): (text: string) => Set<string> {
  const spellings = [...new Set(words)]
    .map((word) =>
      word
        .split(/[-_]+|(?<=[a-z])(?=[A-Z])/)
        .filter(Boolean)
        .map(escapeRegExp)
        .join("[-_]*"),
    )
    .filter(Boolean)
    .sort((left, right) => right.length - left.length);
  if (spellings.length === 0) return () => new Set();
  const pattern = new RegExp(`(?<!\\w)_*(?:${spellings.join("|")})_*(?!\\w)`, "gi");
  return (text) => new Set(text.match(pattern)?.map(foldWord));
}
