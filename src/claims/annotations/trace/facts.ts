import { posix } from "node:path";
import type { Statement, Subject } from "../../../rule/annotations/statement.js";

/** What one version of a file may be asked. Each is a string that is the same in whichever file it is found. */
export const FACTS = {
  /** The annotation, whatever its remark. */
  annotation: ({ subject, role, value }: Statement, path: string): string =>
    ["annotation", identity(subject, path), subject.signature, role, value.key].join("\0"),
  /** A declaration that was private when it first had the annotation had not shipped. */
  wording: (statement: Statement, path: string): string =>
    [FACTS.annotation(statement, path), statement.subject.isExported, statement.remark].join("\0"),
  /** The annotation word for word, whatever its value. */
  revalued: ({ subject, role, remark }: Statement, path: string): string =>
    ["revalued", identity(subject, path), subject.signature, role, remark].join("\0"),
  /** Something of the same name has the same annotation, in any scope. */
  namesake: ({ subject, role, value }: Statement): string =>
    ["namesake", subject.name, role, value.key].join("\0"),
  /** Some annotation has this value. Takes its key. */
  value: (key: string): string => ["value", key].join("\0"),
  /** An annotation has this value, or words like "new in 1.4" do. Takes its key. */
  mention: (key: string): string => ["mention", key].join("\0"),
  /** A version file states this version. Takes its key, or nothing for any version. */
  stated: (key = ""): string => ["stated", key].join("\0"),
  declared: ({ name, scope }: Pick<Subject, "name" | "scope">): string =>
    ["declared", scope, name].join("\0"),
  overload: ({ name, scope, signature }: Pick<Subject, "name" | "scope" | "signature">): string =>
    ["overload", scope, name, signature].join("\0"),
  /** The name is used outside comments. */
  code: (name: string): string => ["code", bareName(name)].join("\0"),
  /** The word is anywhere, in any case and with any dashes and underscores. Takes its `wordHash`. */
  word: (hash: number): string => ["word", hash].join("\0"),
};

function identity({ kind, name, scope }: Subject, path: string): string {
  // The same keys and headings come back in file after file.
  const file = kind === "key" || kind === "place" ? posix.parse(path).name : "";
  return [file, scope, name].join("\0");
}

/** Ruby's and Elixir's `valid?` is the word `valid`. */
export function bareName(name: string): string {
  return name.replace(/[?!]$/, "");
}
