import { SEMVER } from "../../versions/semver.js";
import { LIMITS } from "../limits.js";
import { loadParser } from "../syntax/parse.js";
import type { Source } from "../syntax/source.js";
import { child, stringOf, type Node } from "../syntax/tree.js";
import type { Folders } from "./location.js";
import { readSourceIfThere } from "./read-file.js";

const FILE = "package.json";

export interface PackageJson {
  readonly source: Source;
  readonly root: Node | undefined;
  readonly name: string | undefined;
  readonly version: string | undefined;
}

export async function parsePackageJson(source: Source): Promise<PackageJson> {
  const [root] = (await loadParser("json"))(source);
  const version = SEMVER.read(stringOf(child(root, "version")) ?? "");
  return { source, root, name: stringOf(child(root, "name")), version };
}

export async function readPackageJson(folders: Folders): Promise<PackageJson | undefined> {
  const source = readSourceIfThere(folders, FILE, LIMITS.parsedBytes);
  return source && parsePackageJson(source);
}
