import type { Value } from "../../../rule/annotations/statement.js";
import { isToken } from "./token.js";

export interface ValueReading {
  readonly value: Value;
  /** Where the value is in what was written. */
  readonly offset: number;
  readonly length: number;
  /** The words after the value, with their spacing evened out. */
  readonly remark: string;
}

/** What reading a value needs to know of the project. */
export interface Vocabulary {
  /** Names that may stand before a number, as in `@since Acme 1.4`. In lower case. */
  readonly productNames: readonly string[];
  /** The letters of the configured placeholders. */
  readonly tokens: readonly string[];
}

const VERSION = /^v?(\d+(?:\.\d+)*)((?:[-.+]?[a-z][a-z\d]*|[-+]\d+)(?:[-.+][a-z\d]+)*)?(?![\w/+])/i;
/** Words that may open a value, as in `Added in version 1.4` and `Available since 1.4`. */
const LEAD = /^(?:[A-Za-z ]{1,60} since |(?:[Aa]dded|[Nn]ew) in )?(?:(?:[Vv]ersion|[Rr]elease) +)?/;
/** A name of up to four words. */
const NAME = /^\(?[A-Za-z@][^\s)]*\)? +(?:[A-Za-z]\S* +){0,3}/;
const BEFORE_NUMBER = /^(?:[Vv]ersion +)?["'`]?(?:v\.)?(?=v?\d)/;
const DATE =
  /^\d{4}-\d\d?-\d|^\d\d?[-.]\d\d?[-.]\d{4}|^\d\d?(?:st|nd|rd|th|\.)?[- ](?:of )?(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*[-., ]+\d\d/i;
export const PROSE_VALUE: Value = { kind: "prose", key: "prose" };

/** 2.0 and 2.0.0 are one annotation that was respelt. */
function keyOf(digits: string): string {
  return digits
    .split(".")
    .map(Number)
    .join(".")
    .replace(/(?:\.0)+$/, "");
}

export function readValue(written: string, { productNames, tokens }: Vocabulary): ValueReading {
  const text = written.replace(/(?:\*\/|-->|"""|'{3}).*/, "").trimEnd();
  const reading = (value: Value, offset: number, length: number): ValueReading => {
    const rest = text.slice(offset + length);
    return { value, offset, length, remark: /[\p{L}\d]/u.test(rest) ? rest.trim().replace(/\s+/g, " ") : "" };
  };
  const lead = /^\d/.test(text) ? 0 : leadLength(text, productNames);
  const rest = text.slice(lead);

  const offset = lead + (BEFORE_NUMBER.exec(rest)?.[0].length ?? 0);
  const [whole, digits = "", suffix = ""] = VERSION.exec(text.slice(offset)) ?? [];
  if (whole !== undefined && !DATE.test(rest) && !/^\.[xyz]+\b/i.test(suffix)) {
    const numbers = digits.split(".").map(Number);
    const key = keyOf(digits) + suffix.toLowerCase();
    const value = { kind: "version", key, numbers, text: digits + suffix, hasSuffix: suffix !== "" } as const;
    return reading(value, offset, whole.length);
  }
  const word = firstWord(rest).replace(/(?<=[\w}])[.,:;]$/, "");
  // "next" alone is a placeholder, and "the next release" or "next to nothing" is prose.
  const startsSentence = /^[A-Z]?[a-z]+ [a-z]/.test(rest);
  if (!startsSentence && isToken(word, tokens))
    return reading({ kind: "token", key: "token" }, lead, word.length);
  return reading(PROSE_VALUE, 0, firstWord(text).length);
}

function firstWord(text: string): string {
  return text.split(/\s/, 1)[0] ?? "";
}

/** The length of the opening words and the project's name. `Spring Framework` is the name of `spring-framework`. */
function leadLength(text: string, productNames: readonly string[]): number {
  const opening = LEAD.exec(text)?.[0].length ?? 0;
  const words = NAME.exec(text.slice(opening))?.[0].match(/\S+ +/g) ?? [];
  const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  for (; words.length > 0; words.pop()) {
    const name = words.join("");
    if (productNames.some((product) => plain(product) === plain(name))) return opening + name.length;
  }
  return opening;
}
