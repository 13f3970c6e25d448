import { InputError, messageOf } from "../../io/input-error.js";
import type { Source } from "../../io/syntax/source.js";

/** Returns a function that looks a dotted path up. */
export async function parseToml({ file, text }: Source): Promise<(path: string) => unknown> {
  const { parse, TomlError } = await import("smol-toml");
  try {
    const root: unknown = parse(text.replace(/^\uFEFF/, ""), { integersAsBigInt: "asNeeded" });
    return (path) =>
      path.split(".").reduce((table, key) => (Object(table) as Record<string, unknown>)[key], root);
  } catch (error) {
    const cause = messageOf(error).replace(/^Invalid TOML document: |\n[^]*/g, "");
    throw new InputError(
      `this is not valid TOML: ${cause}.`,
      file,
      error instanceof TomlError ? error.line : undefined,
    );
  }
}

export function firstString(...values: unknown[]): string | undefined {
  return values.find((value) => typeof value === "string");
}
