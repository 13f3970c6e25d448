import type { PlaceholderRule } from "../../../../io/config/placeholder-rule.js";
import type { Range, Source } from "../../../../io/syntax/source.js";
import { splitFormat } from "../../../../versions/stamp-format.js";
import { addTokens, type Token } from "../find-tokens.js";
import { findOtherTokens, misspellingFinder } from "./misspellings.js";
import { findStamps } from "../stamps.js";

/** One file at one point in history. Its `file` and `path` are from the root. */
export interface Revision extends Source {
  /** In the order of the file. */
  readonly occurrences: readonly Occurrence[];
}

/** A changed file. A side is absent where there is no file, or where it cannot matter. */
export interface RevisionPair {
  readonly before: Revision | undefined;
  readonly after: Revision | undefined;
}

/** A placeholder in one revision, in any of the forms that it takes in its life. */
export interface Occurrence extends Range {
  readonly revision: Revision;
  readonly kind: "token" | "misspelt" | "stamp";
  readonly rule: PlaceholderRule | undefined;
  /** Takes its place when lines are compared, so that a line reads the same before and after it is stamped. */
  readonly mask: string;
}

export interface Sought {
  readonly rules: readonly PlaceholderRule[];
  /** The texts of today's tokens, whose misspellings are looked for too. */
  readonly spellings?: ReadonlyMap<string, PlaceholderRule>;
  /** Finds the tokens that are the values of annotations in a built-in style, and that no rule names. */
  readonly findStyled?: (path: string, text: string) => readonly Range[];
  /** Which stamps to follow as well. */
  readonly isFollowed?: (stamp: string, rule: PlaceholderRule) => boolean;
}

/** `known` are the file's tokens, where they have been found already. */
export type ParseRevision = (
  path: string,
  text: string,
  known?: readonly (Range & Partial<Token>)[],
) => Revision;

export const ANY_STAMP = "0.0";

export function revisionParser({ rules, spellings, findStyled, isFollowed }: Sought): ParseRevision {
  const finders = [...(spellings ?? [])].map(([token, rule]) => ({
    rule,
    find: misspellingFinder(token, rule),
  }));
  const masks = new Map(rules.map((rule) => [rule, maskOf(rule)]));

  function tokensIn(path: string, text: string): (Range & Partial<Token>)[] {
    const tokens: Token[] = [];
    addTokens([{ file: path, path, text, rules, tokens }]);
    const isFree = ({ start, end }: Range): boolean =>
      tokens.every((token) => token.end <= start || end <= token.start);
    return [...tokens, ...(findStyled?.(path, text).filter(isFree) ?? [])];
  }

  return (path, text, tokens = tokensIn(path, text)) => {
    const found: Occurrence[] = [];
    const revision = { file: path, path, text, occurrences: found };
    const add = (ranges: readonly Range[], kind: Occurrence["kind"], rule?: PlaceholderRule): void => {
      const mask = (kind !== "stamp" && rule && masks.get(rule)) || ANY_STAMP;
      for (const { start, end } of ranges) found.push({ revision, start, end, kind, rule, mask });
    };
    for (const token of tokens) add([token], "token", token.rule);
    for (const rule of isFollowed ? rules : []) {
      add(
        findStamps(text, rule.format).filter(({ start, end }) => isFollowed?.(text.slice(start, end), rule)),
        "stamp",
        rule,
      );
    }
    for (const { rule, find } of finders) add(find(text), "misspelt", rule);
    if (finders.length > 0) add(findOtherTokens(text), "misspelt");
    revision.occurrences = withoutOverlaps(found);
    return revision;
  };
}

function maskOf({ format }: PlaceholderRule): string {
  const { prefix, suffix } = splitFormat(format);
  return `${prefix}${ANY_STAMP}${suffix}`.replace(/[\r\n]/g, " ");
}

/** Every token stays, and any other occurrence only where it has the text to itself. */
function withoutOverlaps(found: Occurrence[]): Occurrence[] {
  const kept: Occurrence[] = [];
  for (const next of found.sort((left, right) => left.start - right.start)) {
    const last = kept.at(-1);
    if (last === undefined || last.end <= next.start) kept.push(next);
    else if (next.kind === "token") kept.splice(last.kind === "token" ? kept.length : -1, 1, next);
  }
  return kept;
}

export function spelling({ revision, start, end }: Occurrence): string {
  return revision.text.slice(start, end);
}
