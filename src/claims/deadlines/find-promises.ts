import type { Range } from "../../io/syntax/source.js";
import { Outline, perLine } from "../../outline/outline.js";
import { compareNumbers, type Numbers } from "../../rule/annotations/numbers.js";
import type { DueDate } from "../../rule/deadlines/model.js";
import { isIgnoredAt, isIgnoredFile } from "../ignore-markers.js";
import type { NameMatch } from "./own-name.js";
import { passageAround } from "./passage.js";
import { promiseIn } from "./phrases.js";

/** A promise in some version of a file. The range is its version's. */
export interface FoundPromise extends DueDate, Range {
  /** Its number and the words that lead to it, however they are wrapped. */
  readonly key: string;
  readonly isIgnored: boolean;
}

interface Candidate {
  readonly written: string;
  readonly start: number;
  readonly name: string | undefined;
  readonly lead: string;
  readonly isTenseless: boolean;
}

/** One search finds all that is worth a closer look: a key, a verb that is no call, or Ansible's `deprecate`. */
const HINT =
  /\b(?:(?<key>(?:remov(?:ed?|al)|gone)_?(?:in|by|version|in_?version)|removal(?=\s*=)|version(?==["'][\d.]+["'],\s*collection_name=))["']?\s*(?:=>?|:)\s*["']?(?<value>v?\d+(?:\.\d+)+)(?![\w.-])|deprecated-removed::\s+\S+\s+(?<second>\d+(?:\.\d+)+)|(?:remov(?:ed?|al)|drop(?:ped)?|deleted?|away)(?=[\s"',:]))/gi;
const VERSION_NEARBY = /\d\.[\dx]|\bv\d|[a-z] \d/i;
const NEARBY = 200;
const COLLECTION = /\b(?:removed_from_collection|collection_name)["']?\s*[=:]\s*["']?(\w+\.\w+)/;
const HISTORY = /^\s*(?:#:\s*)?(?:\.\.\s+version-?(?:changed|removed|added)::|["']?tombstone["']?:)/;
const LATER_NOTE = /\.\.\s+version-?(?:changed|removed)::\s+(\d+(?:\.\d+)*)/g;
const DOCSTRING_REACH = 1500;

export function findPromises(
  path: string,
  text: string,
  matchName: (name: string) => NameMatch,
): FoundPromise[] {
  const candidates = [...text.matchAll(HINT)].flatMap((match) => candidateAt(text, match) ?? []);
  if (candidates.length === 0) return [];
  const file = new Outline(path, text);
  const isIgnored = isIgnoredFile(text);
  const distinct = new Map(candidates.map((candidate) => [candidate.start, candidate]));
  return [...distinct.values()].flatMap(({ written, start, name, lead, isTenseless }): FoundPromise | [] => {
    const owner = name === undefined ? undefined : matchName(name);
    const numbers = numbersOf(written);
    if (owner === "other" || isHistory(file, start, numbers)) return [];
    const line = file.lineOf(start);
    return {
      start,
      end: start + written.length,
      numbers,
      isSeries: /[x*]$/i.test(written),
      isNamed: owner === "own",
      isTenseless,
      key: `${numbers.join(".")} ${lead.toLowerCase().replace(/[^a-z\d]/g, "")}`,
      isIgnored: isIgnored || isIgnoredAt(file, line) || isIgnoredAt(file, file.lineOf(start - lead.length)),
    };
  });
}

function numbersOf(written: string): Numbers {
  return written.match(/\d+/g)?.map(Number) ?? [];
}

function candidateAt(text: string, { 0: word, index, groups = {} }: RegExpExecArray): Candidate | undefined {
  const end = index + word.length;
  const value = groups.value ?? groups.second;
  if (value !== undefined) {
    const name = COLLECTION.exec(
      text
        .slice(end, end + NEARBY)
        .split("\n", 2)
        .join("\n"),
    )?.[1];
    const isTenseless = groups.key !== undefined;
    return {
      written: value,
      start: end - value.length,
      name,
      lead: word.slice(0, -value.length),
      isTenseless,
    };
  }
  if (!VERSION_NEARBY.test(text.slice(Math.max(0, index - NEARBY), end + NEARBY))) return undefined;
  const passage = passageAround(text, index, end);
  const mention = promiseIn(word, passage);
  if (mention === undefined) return undefined;
  const { written, name, offset } = mention;
  const lead =
    offset < 0 ? passage.before.slice(0, offset) : passage.before + word + passage.after.slice(0, offset);
  return { written, name, start: (offset < 0 ? index : end) + offset, lead, isTenseless: false };
}

const opensHistory = perLine((file, line) => HISTORY.test(file.line(line)));

/** Whether it is under a note of what once changed, or its docstring also says what the promised release did. */
function isHistory(file: Outline, offset: number, numbers: Numbers): boolean {
  const line = file.lineOf(offset);
  if ([line, ...file.ancestors(line)].some((above) => opensHistory(file, above))) return true;
  const { text } = file;
  const docstring =
    (text
      .slice(Math.max(0, offset - DOCSTRING_REACH), offset)
      .split('"""')
      .at(-1) ?? "") + (text.slice(offset, offset + DOCSTRING_REACH).split('"""')[0] ?? "");
  return [...docstring.matchAll(LATER_NOTE)].some(
    ([, version = ""]) => compareNumbers(numbersOf(version), numbers) === 0,
  );
}
