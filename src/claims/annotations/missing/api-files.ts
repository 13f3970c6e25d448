import { posix } from "node:path";
import { groupBy } from "../../../collections/group-by.js";
import type { PassedOver } from "../../../rule/missing/model.js";

const NOT_SHIPPED =
  /(?:^|\/)(?:\.[^/.][^/]*|_?(?:examples?|samples?|demos?)|docs?(?:-source)?|website|scripts?|tools|bin|bench(?:marks?)?|perf|buildSrc)\//i;
const BUILD_FILE = /(?:^|\/)(?:setup|conftest|noxfile)\.py$|^examples?[-_.]|\.exs$|\.config\.[cm]?[jt]s$/;
/** The languages that have annotations, and no parser. */
const LANGUAGES: Readonly<Record<string, RegExp>> = {
  "C or C++": /^\.(?:[ch](?:pp|xx)?|cc|hh)$/,
  "C#": /^\.cs$/,
  Clojure: /^\.clj[cs]?$/,
  Cython: /^\.pyx$/,
  Dart: /^\.dart$/,
  Erlang: /^\.[eh]rl$/,
  Groovy: /^\.groovy$/,
  Haskell: /^\.hs$/,
  Kotlin: /^\.kt$/,
  Lua: /^\.lua$/,
  "Objective-C": /^\.mm?$/,
  OCaml: /^\.mli?$/,
  Perl: /^\.pm$/,
  Ruby: /^\.rb$/,
  Rust: /^\.rs$/,
  Scala: /^\.scala$/,
  Svelte: /^\.svelte$/,
  Swift: /^\.swift$/,
  Vala: /^\.vala$/,
  Vue: /^\.vue$/,
};

/** Whether a path from the project's root is an example, a script or a part of the build. */
export function isNeverApi(path: string): boolean {
  // Below these, the folders are the names of packages.
  return NOT_SHIPPED.test(path.replace(/(?<=(?:^|\/)(?:src|lib)\/).*/, "")) || BUILD_FILE.test(path);
}

/** Takes files that have no parser. */
export function languagesOf(files: readonly string[]): PassedOver[] {
  const byExtension = groupBy(files.map((file) => [posix.extname(file).toLowerCase(), file]));
  return Object.entries(LANGUAGES).flatMap(([language, extensions]) => {
    const own = [...byExtension].flatMap(([extension, some]) => (extensions.test(extension) ? some : []));
    return own.length === 0 ? [] : { language, files: own.sort() };
  });
}
