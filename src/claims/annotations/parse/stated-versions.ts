import { posix } from "node:path";
import { keyOf } from "./value.js";

const VERSION_FILE =
  /^[_.]*version\w*(?:\.\w+)*$|\.gemspec$|^(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|Cargo\.toml|pom\.xml|gradle\.properties|mix\.exs|galaxy\.yml|meson\.build)$/i;
/** Every pom.xml has XML's version and Maven's `modelVersion`, which say nothing of the project. */
const STATED = /(?:^|(?<!xml |model)version\W{1,12})v?(\d+(?:\.\d+)+)/gi;

/** Wider than the version files that the cut reads, since a match here only ever spares an annotation. */
export function mayStateVersion(path: string): boolean {
  return VERSION_FILE.test(posix.basename(path));
}

/** The keys of the numbers that a file calls a version. Its dependencies' are among them. */
export function statedVersions(text: string): string[] {
  return [...text.matchAll(STATED)].map(([, digits = ""]) => keyOf(digits));
}
