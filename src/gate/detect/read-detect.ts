import { isPlainObject } from "../plain-object.js";

/** One key of `detect.when`. */
export interface Condition {
  readonly key: string;
  readonly values: readonly string[];
  readonly orAbsent: boolean;
}

export interface KeyedDetect {
  readonly files: readonly string[];
  readonly keys: readonly string[];
  readonly values: readonly string[];
  readonly when: readonly Condition[];
  readonly skipLines: RegExp | undefined;
}

export type FloorDetect = KeyedDetect | { readonly files: readonly string[]; readonly pattern: RegExp };

/** Makes the error for a fault in one field, or in the whole. */
type RejectDetect = (reason: string, field?: string) => Error;

const FIELDS = ["files", "keys", "values", "when", "skipLines", "pattern"];

/** Checks and compiles a row's `detect`, for the table's parser, the gate and `requiredFloor` alike. */
export function readDetect(name: string, written: unknown, fail: RejectDetect): FloorDetect {
  const what = `"detect" of ${name}`;
  if (!isPlainObject(written)) throw fail(`${what} must be an object.`);
  const unknown = Object.keys(written).find((field) => !FIELDS.includes(field));
  if (unknown !== undefined)
    throw fail(
      `unknown field ${JSON.stringify(unknown)} in ${what}. The fields are ${FIELDS.join(", ")}.`,
      unknown,
    );

  const has = (field: string): boolean => written[field] !== undefined;
  const faultIn = (field: string) => (fault: string) => fail(`"${field}" in ${what} ${fault}`, field);
  const texts = (field: string): string[] =>
    listOf(written[field], faultIn(field)).map((item) => textOf(item, faultIn(field)));
  const pattern = (field: string): RegExp =>
    compilePattern(textOf(written[field], faultIn(field)), faultIn(field));

  if (has("files") && has("keys") && has("values") && !has("pattern")) {
    return {
      files: texts("files"),
      keys: texts("keys"),
      values: texts("values"),
      when: has("when") ? conditionsOf(written.when, faultIn("when")) : [],
      skipLines: has("skipLines") ? pattern("skipLines") : undefined,
    };
  }
  if (!has("files") || !has("pattern") || has("keys") || has("values"))
    throw fail(`${what} must be { files, keys, values } or { files, pattern }.`);
  const stray = ["when", "skipLines"].find(has);
  if (stray !== undefined)
    throw faultIn(stray)(`goes with "keys" and "values". A "pattern" searches plain text.`);
  return { files: texts("files"), pattern: pattern("pattern") };
}

function conditionsOf(when: unknown, fail: RejectDetect): Condition[] {
  if (!isPlainObject(when) || Object.keys(when).length === 0)
    throw fail(`must be an object with a key, such as { backend: "api" }.`);
  return Object.entries(when).map(([key, written]) => {
    const values = listOf(written, () =>
      fail(`has an empty list for ${JSON.stringify(key)}, which nothing meets.`),
    );
    const spell = (value: unknown): string =>
      typeof value === "number" || typeof value === "boolean"
        ? String(value)
        : textOf(value, () =>
            fail(`must give ${JSON.stringify(key)} a name, a number, a boolean, null, or a list of them.`),
          );
    return {
      key,
      values: values.filter((value) => value !== null).map(spell),
      orAbsent: values.includes(null),
    };
  });
}

function listOf(written: unknown, fail: RejectDetect): readonly unknown[] {
  const items: readonly unknown[] = Array.isArray(written) ? written : [written];
  if (items.length === 0) throw fail("is an empty list.");
  return items;
}

function textOf(written: unknown, fail: RejectDetect): string {
  if (typeof written !== "string") throw fail("must be a string.");
  if (written.trim() === "") throw fail("is empty.");
  return written;
}

/** A user's regular expression. `fail` gets the fault as the end of a sentence about it. */
function compilePattern(written: string, fail: (fault: string) => Error): RegExp {
  let pattern: RegExp;
  try {
    pattern = new RegExp(written, "gm");
  } catch (cause) {
    throw fail(`does not compile. ${(cause as SyntaxError).message}.`);
  }
  if ("".search(pattern) !== -1) throw fail("matches empty text, so it would match everywhere.");
  return pattern;
}
