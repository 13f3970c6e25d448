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
/** What may stand before the number, as in `Acme 1.4`, `(acme) v.1.4`, `Added in version 1.4` and `Available since 1.4`. */
const LEAD =
  /^(?:[A-Za-z ]{1,60} since |(?:[Aa]dded|[Nn]ew) in )?(?:[Vv]ersion |\(?(?<product>[A-Za-z][^\s)]*)\)? +)??["'`]?(?:v\.)?(?=v?\d)/;
const DATE = /^\d{4}-\d\d?-\d|^\d\d?[-.]\d\d?[-.]\d{4}/;

/** 2.0 and 2.0.0 are one annotation that was respelt. */
export function keyOf(digits: string): string {
  return digits
    .split(".")
    .map(Number)
    .join(".")
    .replace(/(?:\.0)+$/, "");
}

export function readValue(written: string, { productNames, tokens }: Vocabulary): ValueReading {
  const text = written.replace(/(?:\*\/|-->|"""|''').*/, "").trimEnd();
  const [firstWord = ""] = text.split(/\s/, 1);
  const lead = LEAD.exec(text);
  const product = lead?.groups?.product?.toLowerCase();
  const offset =
    lead !== null && (product === undefined || productNames.includes(product)) ? lead[0].length : 0;
  const reading = (value: Value, length: number): ValueReading => {
    const rest = text.slice(offset + length);
    return { value, offset, length, remark: /[\p{L}\d]/u.test(rest) ? rest.trim().replace(/\s+/g, " ") : "" };
  };

  const [whole, digits = "", suffix = ""] = VERSION.exec(text.slice(offset)) ?? [];
  if (whole !== undefined && !DATE.test(text) && !/^\.[xyz]+\b/i.test(suffix)) {
    const numbers = digits.split(".").map(Number);
    const key = keyOf(digits) + suffix.toLowerCase();
    return reading(
      { kind: "version", key, numbers, text: digits + suffix, hasSuffix: suffix !== "" },
      whole.length,
    );
  }
  const word = firstWord.replace(/(?<=\w)[.,:;]$/, "");
  // "next" alone is a placeholder, and "the next release" or "next to nothing" is prose.
  const startsSentence = /^[A-Z]?[a-z]+$/.test(firstWord) && /^\S+ [a-z]/.test(text);
  if (!startsSentence && isToken(word, tokens)) return reading({ kind: "token", key: "token" }, word.length);
  return reading({ kind: "prose", key: "prose" }, firstWord.length);
}
