import { escapeRegExp } from "../../../io/config/placeholder-rule.js";
import {
  declarationAt,
  isExportedAt,
  mayBeDeclared,
  type Declaration,
} from "../../../outline/declaration.js";
import type { FileText } from "./marks.js";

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

/** Makes a search for some names in code. `wanted` narrows it for one file, so that most need no outline. */
export function nameFinder(
  names: Iterable<string>,
): (file: FileText, wanted?: ReadonlySet<string>) => NameUses {
  const bare = new Set([...names].map(bareName).filter(Boolean));
  // A look behind would make the search several times slower, so the start of a word is checked for each match.
  const pattern = new RegExp(`(?:${[...bare].map(escapeRegExp).join("|") || "(?!)"})(?![\\w$])`, "g");
  return (file, wanted = bare) => {
    const used = new Set<string>();
    const declared: NameUses["declared"][number][] = [];
    let lastLine = -1;
    for (const { 0: word, index } of wanted.size === 0 ? [] : file.text.matchAll(pattern)) {
      if (!wanted.has(word) || /[\w$]/.test(file.text.charAt(index - 1))) continue;
      const { outline } = file;
      const line = outline.lineOf(index);
      if (outline.isComment(line)) continue;
      used.add(word);
      if (line === lastLine || !mayBeDeclared(outline, index)) continue;
      lastLine = line;
      const found = declarationAt(outline, line);
      if (found && wanted.has(bareName(found.name)))
        declared.push({ ...found, isExported: isExportedAt(outline, line) });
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
