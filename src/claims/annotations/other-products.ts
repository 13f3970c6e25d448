import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../io/input-error.js";
import { foldersOf, pathFrom, type Folders } from "../../io/read/location.js";
import { peekBytes, readBytes } from "../../io/read/read-file.js";
import { isManifest } from "../../releases/version-files/manifests.js";
import { readDeclarations } from "../../releases/version-files/read-declarations.js";
import { isInSeries } from "../../rule/annotations/numbers.js";
import type { ClaimQuery } from "../claim-query.js";
import { LARGEST_FILE } from "./skipped-files.js";

/** Files that give a folder a version, beside those that can be a project's version file. */
const HEADERS: readonly (readonly [name: RegExp, version: RegExp])[] = [
  [/^readme\.txt$/i, /^Stable tag:\s*(\d[\d.]*)/im],
  [/^meson\.build$/, /^project ?\([^)]*?\bversion ?: *'(\d[\d.]*)/m],
  [/^(?:pubspec|Chart)\.yaml$/, /^version:\s*["']?(\d[\d.]*)/m],
  [/^setup\.py$/, /\bversion\s*=\s*["'](\d[\d.]*)/],
];
const MAY_DECLARE = /^(?:VERSION|style\.css)$|\.php$/;

/**
 * Of these files, the ones under a folder that declares a version of its own, or has a licence of its own. Their annotations count that product's
 * releases. A folder whose version is the project's, as a Maven module's is, is part of the project.
 */
export async function underOtherProducts(
  { location, timeline }: ClaimQuery,
  paths: Iterable<string>,
): Promise<Set<string>> {
  const { newest, coming, versions, facts } = timeline;
  const own = [newest, coming, facts.packageVersion].flatMap((version) =>
    version ? [versions.numbers(version).map(Number)] : [],
  );
  const isOwn = (text: string): boolean => {
    const numbers = (/\d[\d.]*/.exec(text)?.[0] ?? "").split(".").filter(Boolean).map(Number);
    return own.some((version) => isInSeries(numbers, version));
  };
  const top = pathFrom(location.root, location.cwd);
  const above = new Map(
    [...paths].map((path) => [path, foldersOf(path).filter((folder) => folder.length > top.length)]),
  );
  const ownLicence = (licenceIn(location.cwd) ?? licenceIn(location.root))?.slice(0, OPENING).join();
  const others = new Set<string>();
  for (const folder of new Set([...above.values()].flat())) {
    const cwd = join(location.root, folder);
    const declared = await versionsIn({ root: location.root, cwd });
    const isBundled = (): boolean =>
      ownLicence !== undefined && licenceIn(cwd)?.join().includes(ownLicence) === false;
    if (declared.length > 0 ? !declared.some(isOwn) : isBundled()) others.add(folder);
  }
  return new Set(
    [...above].flatMap(([path, folders]) => (folders.some((folder) => others.has(folder)) ? path : [])),
  );
}

/** So many words name a licence and its holder. A shorter file is a page that points to one, as in Click's manual. */
const OPENING = 100;

/** So is one that includes another file, as in Flask's. */
const INCLUDES = /\.\. (?:literal)?include::|\{(?:literal)?include\}/;

/** Its words. */
function licenceIn(folder: string): string[] | undefined {
  const name = namesIn(folder).find((one) => /^(?:licen[cs]e|copying)(?:\.(?:md|txt|rst))?$/i.test(one));
  const bytes = name && peekBytes(join(folder, name), name, LARGEST_FILE);
  const text = bytes ? bytes.toString() : "";
  const words = INCLUDES.test(text) ? null : text.match(/[a-z]+/gi);
  return words !== null && words.length >= OPENING ? words : undefined;
}

/** A folder may be in the index alone. */
function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

async function versionsIn(folders: Folders): Promise<string[]> {
  try {
    const names = namesIn(folders.cwd);
    const inHeaders = names.flatMap((name) => {
      const [, pattern] = HEADERS.find(([file]) => file.test(name)) ?? [];
      return (
        pattern?.exec(readBytes(join(folders.cwd, name), name, LARGEST_FILE)?.toString() ?? "")?.[1] ?? []
      );
    });
    if (!names.some((name) => isManifest(name) || MAY_DECLARE.test(name))) return inHeaders;
    const { files } = await readDeclarations(folders, undefined);
    return [...inHeaders, ...files.flatMap(({ stated }) => stated?.text ?? [])];
  } catch (error) {
    // A template's manifest, say, which is not this project's to mend.
    if (error instanceof InputError) return [];
    throw error;
  }
}
