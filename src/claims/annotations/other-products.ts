import { join, posix } from "node:path";
import { InputError } from "../../io/input-error.js";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { readBytes } from "../../io/read/read-file.js";
import { readDeclarations } from "../../releases/version-files/read-declarations.js";
import type { ReleaseLine } from "../../rule/annotations/release-line.js";
import { readValue } from "./parse/value.js";
import { LARGEST_FILE } from "./skipped-files.js";

/** Files that give a folder a version, beside those that can be a project's version file. */
const HEADERS: readonly (readonly [name: RegExp, version: RegExp])[] = [
  [/^(?:readme\.txt|README\.txt)$/, /^Stable tag:\s*(\d[\d.]*)/im],
  [/\.php$|^style\.css$/, /^(?=[^]{0,2000}(?:Plugin|Theme) Name:)[^]{0,2000}?^\W*Version:\s*(\d[\d.]*)/m],
  [/^meson\.build$/, /^project ?\([^)]*?\bversion ?: *'(\d[\d.]*)/m],
  [/^(?:galaxy\.yml|pubspec\.yaml|Chart\.yaml)$/, /^version:\s*["']?(\d[\d.]*)/m],
  [/^(?:composer\.json|mix\.exs|setup\.py)$|\.gemspec$/, /\bversion["']?\s*[:= ]\s*["'](\d[\d.]*)/],
];
const VERSION_TAG = /^[ \t*#/]*@version:?[ \t]+(\S+)/m;
const LONGEST_HEADER = 2000;
const MANIFEST = /^(?:package\.json|Cargo\.toml|pyproject\.toml|pom\.xml|gradle\.properties|VERSION)$/;

/**
 * Of these files, the ones under a folder that declares a version of its own. Their annotations count that product's
 * releases. A folder whose version is the project's, as a Maven module's is, is part of the project.
 */
export async function underOtherProducts(
  folders: Folders,
  paths: Iterable<string>,
  listed: Iterable<string>,
  isProjectVersion: (version: string) => boolean,
): Promise<Set<string>> {
  const top = pathFrom(folders.root, folders.cwd) || ".";
  const foldersAbove = (path: string): string[] => {
    const folder = posix.dirname(path);
    return folder === top || folder === "." ? [] : [folder, ...foldersAbove(folder)];
  };
  const above = new Map([...paths].map((path) => [path, foldersAbove(path)]));
  const names = new Map<string, string[]>([...above.values()].flat().map((folder) => [folder, []]));
  for (const path of listed) names.get(posix.dirname(path))?.push(posix.basename(path));

  const others = new Set<string>();
  for (const [folder, inFolder] of names) {
    const declared = await versionsIn({ root: folders.root, cwd: join(folders.root, folder) }, inFolder);
    if (declared.length > 0 && !declared.some(isProjectVersion)) others.add(folder);
  }
  return new Set(
    [...above].filter(([, list]) => list.some((folder) => others.has(folder))).map(([path]) => path),
  );
}

/**
 * Whether a file's header has a `@version` that is no release of this project, as a library that was copied in does.
 * Editors' templates put `@version 1.0` on everything, so that one says nothing.
 */
export function declaresOtherVersion(text: string, line: ReleaseLine): boolean {
  const [, written = ""] = VERSION_TAG.exec(text.slice(0, LONGEST_HEADER)) ?? [];
  const { value } = readValue(written, { productNames: [], tokens: [] });
  if (value.kind !== "version" || value.numbers.length < 3 || value.key === "1") return false;
  const { isKnown, lower, isAhead } = line.position(value);
  return !isKnown && !line.isLikelyNext(value) && (lower !== undefined || isAhead);
}

/** A WordPress plugin's header is in the file named after its folder, or in one of a few usual names. */
function mayHaveHeader(name: string, folder: string): boolean {
  return (
    !name.endsWith(".php") || ["load", "plugin", "index", posix.basename(folder)].includes(name.slice(0, -4))
  );
}

async function versionsIn(folders: Folders, names: readonly string[]): Promise<string[]> {
  const versions = names.flatMap((name) => {
    const [, pattern] = HEADERS.find(([file]) => file.test(name)) ?? [];
    if (pattern === undefined || !mayHaveHeader(name, pathFrom(folders.root, folders.cwd))) return [];
    const bytes = unlessUnreadable(() => readBytes(join(folders.cwd, name), name, LARGEST_FILE));
    return pattern.exec(bytes?.toString("utf8", 0, 8000) ?? "")?.[1] ?? [];
  });
  if (!names.some((name) => MANIFEST.test(name))) return versions;
  try {
    const { files } = await readDeclarations(folders, undefined);
    return [...versions, ...files.flatMap(({ stated }) => stated?.text ?? [])];
  } catch (error) {
    // A template's manifest, say, which is not this project's to mend.
    if (error instanceof InputError) return versions;
    throw error;
  }
}

function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
