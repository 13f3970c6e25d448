import { readVersion } from "../../versions/semver-pins.js";
import { headCommit, type Repository } from "../git/repository.js";
import { findPaths, readContents } from "../git/trees.js";
import { LIMITS } from "../limits.js";
import { loadParser } from "../syntax/parse.js";
import type { Source } from "../syntax/source.js";
import { child, stringOf, type Node } from "../syntax/tree.js";
import { readSourceIfThere } from "./read-file.js";
import { rootPath, type Folders } from "./location.js";

const FILE = "package.json";

export interface PackageJson {
  readonly source: Source;
  readonly root: Node | undefined;
  readonly name: string | undefined;
  readonly version: string | undefined;
}

async function parsePackageJson(source: Source): Promise<PackageJson> {
  const [root] = (await loadParser("json"))(source);
  const version = readVersion(stringOf(child(root, "version")) ?? "");
  return { source, root, name: stringOf(child(root, "name")), version };
}

export async function readPackageJson(folders: Folders): Promise<PackageJson | undefined> {
  const source = readSourceIfThere(folders, FILE, LIMITS.parsedBytes);
  return source && parsePackageJson(source);
}

export async function committedVersion(
  folders: Folders,
  repository: Repository,
): Promise<string | undefined> {
  const head = await headCommit(repository);
  const [found] = head === undefined ? [] : await findPaths(repository, [head], [rootPath(folders, FILE)]);
  if (found === undefined) return undefined;
  let text = "";
  await readContents(repository, [
    [found, { maxBytes: LIMITS.parsedBytes, visit: (bytes) => (text = bytes.toString()) }],
  ]);
  return (await parsePackageJson({ file: `${FILE} at HEAD`, path: "", text })).version;
}
