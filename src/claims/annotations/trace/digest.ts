import { posix } from "node:path";
import type { Statement } from "../../../rule/annotations/statement.js";
import { declarationAt, mayBeDeclared } from "../../../outline/declaration.js";
import { Outline } from "../../../outline/outline.js";
import { mayStateVersion, statedVersions } from "../parse/stated-versions.js";
import { keyOf } from "../parse/value.js";
import { bareName, FACTS } from "./facts.js";
import { isCapitalised, membersOf, type Member } from "./members.js";
import { wordFinder, wordHash } from "./words.js";

const MENTION = /(?:since|added|changed|deprecated|new in)\b[^\n\d]{0,24}(\d+(?:\.\d+)+)/gi;

/** An annotation in some release, reduced to what tells whether it is still there. */
export interface Mark {
  readonly fact: string;
  /** The fact without its value. */
  readonly subject: string;
  readonly value: string;
  readonly namesake: string;
}

/** All that is kept of one version of a file, so that it never has to be read again. */
export interface Digest {
  /** How often a fact of `FACTS` is true of it. */
  count(fact: string): number;
  readonly marks: readonly Mark[];
  /** Only for a file that has annotations today. Every digest shares one object for one member. */
  readonly members: readonly Member[];
}

export const NO_FILE: Digest = { count: () => 0, marks: [], members: [] };
/** A binary or huge file, which may contain anything. */
export const UNREADABLE: Digest = { ...NO_FILE };

export interface Questions {
  /** The names whose declarations and uses matter. */
  readonly names: ReadonlySet<string>;
  /** The extensions of the files that have those. */
  readonly languages: ReadonlySet<string>;
  /** The names of those files. */
  readonly fileNames: ReadonlySet<string>;
  /** The names of the files that have annotations of any kind. */
  readonly annotatedNames: ReadonlySet<string>;
  readonly words: ReadonlySet<string>;
  /** The annotations of a file, for which an outline is made only on request. */
  readonly annotationsIn: (path: string, text: string, outline: () => Outline) => readonly Statement[];
}

/** Releases repeat most of their facts, so each is stored once and a digest is a sorted list of their numbers. */
export function digester({
  names,
  languages,
  fileNames,
  annotatedNames,
  words,
  annotationsIn,
}: Questions): (path: string, text: string) => Digest {
  const numbers = new Map<string, number>();
  const statements = new Map<string, { readonly mark: Mark; readonly facts: readonly number[] }>();
  const sharedMembers = new Map<string, Member>();
  const numberOf = (fact: string): number => {
    const number = numbers.get(fact) ?? numbers.size;
    if (number === numbers.size) numbers.set(fact, number);
    return number;
  };
  const nameHashes = new Set([...names].map(wordHash));
  const wordHashes = new Set([...words].map(wordHash));
  const spellings = new Set([...names].map(bareName));
  const findWords = wordFinder(new Set([...nameHashes, ...wordHashes]));

  return (path, text) => {
    let made: Outline | undefined;
    const outline = (): Outline => (made ??= new Outline(path, text));
    const facts: number[] = [];
    const marks = annotationsIn(path, text, outline).map((statement) => {
      const wording = FACTS.wording(statement, path);
      let known = statements.get(wording);
      if (known === undefined) {
        const mark = markOf(statement, path);
        const implied = [
          wording,
          mark.fact,
          mark.namesake,
          FACTS.value(mark.value),
          FACTS.revalued(statement, path),
        ];
        statements.set(wording, (known = { mark, facts: implied.map(numberOf) }));
      }
      facts.push(...known.facts);
      return known.mark;
    });

    if (annotatedNames.has(posix.basename(path)))
      for (const [, number = ""] of text.matchAll(MENTION))
        facts.push(numberOf(FACTS.mention(keyOf(number))));
    for (const key of mayStateVersion(path) ? statedVersions(text) : [])
      facts.push(numberOf(FACTS.stated(key)), numberOf(FACTS.stated()));

    const seenWords = new Set<number>();
    const used = new Set<string>();
    const mayDeclare = languages.has(posix.extname(path));
    let lastLine = -1;
    findWords(text, (hash, start, end) => {
      if (wordHashes.has(hash)) seenWords.add(hash);
      const word = mayDeclare && nameHashes.has(hash) ? text.slice(start, end) : "";
      if (!spellings.has(word)) return;
      const line = outline().lineOf(start);
      if (outline().isComment(line)) return;
      used.add(word);
      if (line === lastLine || !mayBeDeclared(outline(), start)) return;
      lastLine = line;
      const declared = declarationAt(outline(), line);
      if (declared === undefined || !names.has(declared.name)) return;
      facts.push(numberOf(FACTS.declared(declared)), numberOf(FACTS.overload(declared)));
    });
    for (const hash of seenWords) facts.push(numberOf(FACTS.word(hash)));
    for (const word of used) facts.push(numberOf(FACTS.code(word)));
    const members = (fileNames.has(posix.basename(path)) ? [...membersOf(outline())] : []).map((declared) => {
      const fact = FACTS.declared(declared);
      // Cut from the fact, since a slice of the text would keep all of it in memory.
      const member = sharedMembers.get(fact) ?? {
        scope: fact.split("\0")[1] ?? "",
        isCapitalised: isCapitalised(declared.name),
      };
      sharedMembers.set(fact, member);
      return member;
    });
    return { marks, members, count: counter(Int32Array.from(facts).sort(), numbers) };
  };
}

export function markOf(statement: Statement, path: string): Mark {
  const fact = FACTS.annotation(statement, path);
  const end = fact.lastIndexOf("\0");
  return {
    fact,
    subject: fact.slice(0, end),
    value: fact.slice(end + 1),
    namesake: FACTS.namesake(statement),
  };
}

function counter(sorted: Int32Array, numbers: ReadonlyMap<string, number>): Digest["count"] {
  const firstAtLeast = (number: number): number => {
    let low = 0;
    for (let high = sorted.length; low < high;) {
      const middle = (low + high) >> 1;
      if (sorted[middle]! < number) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return (fact) => {
    const number = numbers.get(fact);
    return number === undefined ? 0 : firstAtLeast(number + 1) - firstAtLeast(number);
  };
}
