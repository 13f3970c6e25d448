import { join, posix } from "node:path";
import { readRequirement } from "../../gate/requirement.js";
import { CONFIG_FILE } from "../../io/config/read-config.js";
import { InputError } from "../../io/input-error.js";
import { LIMITS } from "../../io/limits.js";
import type { Listing } from "../../io/read/listing.js";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { readSourceIfThere, requireInside } from "../../io/read/read-file.js";
import { onlyDocument } from "../../io/syntax/parse.js";
import { errorAt, type Source } from "../../io/syntax/source.js";
import { child, refuseDuplicateKeys, type Node } from "../../io/syntax/tree.js";
import { valueSpan } from "../../io/syntax/value-span.js";
import { isStagingFile } from "../../io/write/staging-name.js";
import type { Manifest } from "../../rule/requirements/model.js";
import type { Table } from "../floors/read-table.js";
import { parseData, useFinder, type BundleFile } from "./bundle-uses.js";

export interface ManifestQuery {
  readonly folders: Folders;
  readonly listing: Listing;
  /** The manifests that the config names, by their paths from the root. */
  readonly configured: readonly string[];
  /** The ones to read. */
  readonly chosen: readonly string[];
  readonly key: string;
  readonly table: Table | undefined;
}

export async function readManifests(query: ManifestQuery): Promise<Manifest[]> {
  const { folders, listing, configured, chosen, key, table } = query;
  const own = [table?.source.path, join(folders.cwd, CONFIG_FILE)].map(
    (path) => path && pathFrom(folders.root, path),
  );
  const sources = [...listing.keys()].filter((path) => !own.includes(path) && !isStagingFile(path)).sort();
  const known = new Set([...configured, ...chosen]);
  // A file with a manifest's name starts another bundle, even where no glob reaches it.
  const names = new Set([...known].map((path) => posix.basename(path)));
  const strays = sources.filter((path) => !known.has(path) && names.has(posix.basename(path)));
  const filesOf = groupByBundle(sources, new Set([...known, ...strays].map((path) => posix.dirname(path))));
  const findUses = useFinder(table?.floors ?? []);

  const manifests = new Map<string, Manifest>();
  for (const path of chosen) {
    const source = readFromRoot(folders, path);
    if (source === undefined || manifests.has(source.path)) continue;
    const folder = posix.dirname(path);
    const files = bundleFiles(folders, folder, filesOf.get(folder) ?? []);
    const declared = declaredIn(source, await parseManifest(source), key);
    const uncheckedBundles = strays
      .filter((stray) => folder === "." || stray.startsWith(`${folder}/`))
      .map((stray) => pathFrom(folders.cwd, join(folders.root, stray)));
    manifests.set(source.path, { source, key, declared, uncheckedBundles, ...(await findUses(files)) });
  }
  return [...manifests.values()];
}

function readFromRoot(folders: Folders, path: string): Source | undefined {
  const source = readSourceIfThere(folders, join(folders.root, path), LIMITS.parsedBytes);
  return source && requireInside(folders, source);
}

/** The folder and its files are paths from the root. */
export function bundleFiles(folders: Folders, folder: string, files: readonly string[]): BundleFile[] {
  return files.map((file) => ({
    inBundle: folder === "." ? file : file.slice(folder.length + 1),
    read: () => readFromRoot(folders, file),
  }));
}

/** Assigns each file to the nearest manifest's folder above it. */
export function groupByBundle(paths: readonly string[], folders: ReadonlySet<string>): Map<string, string[]> {
  const filesOf = new Map([...folders].map((folder): [string, string[]] => [folder, []]));
  for (const path of paths) {
    let folder = posix.dirname(path);
    while (!folders.has(folder) && folder !== ".") folder = posix.dirname(folder);
    filesOf.get(folder)?.push(path);
  }
  return filesOf;
}

export async function parseManifest(source: Source): Promise<Node | undefined> {
  const root = onlyDocument(source, await parseData(source));
  if (root === undefined) return undefined;
  if (root.kind !== "map") throw new InputError("a manifest must be an object.", source.file, 1);
  refuseDuplicateKeys(source, root);
  return root;
}

/** Follows a dotted key as far as it goes. A key may itself contain dots, as an engine named acme.io does. */
export function followKey(
  node: Node | undefined,
  steps: readonly string[],
): { node: Node | undefined; missing: readonly string[] } {
  for (let taken = steps.length; taken > 0; taken--) {
    const next = child(node, steps.slice(0, taken).join("."));
    if (next !== undefined) return followKey(next, steps.slice(taken));
  }
  return { node, missing: steps };
}

export function declaredIn(source: Source, root: Node | undefined, key: string): Manifest["declared"] {
  const { node, missing } = followKey(root, key.split("."));
  if (node === undefined || (missing.length > 0 && (node.kind === "map" || node.kind === "null")))
    return undefined;
  if (missing.length > 0 || !("text" in node)) {
    throw errorAt(source, node.start, `${key} must lead through objects to a string, such as ">= 1.5.0".`);
  }
  const requirement =
    node.kind === "string" || node.kind === "number" ? readRequirement(node.text) : undefined;
  return { text: node.text, requirement, at: valueSpan(source, node) };
}
