import { dirname } from "node:path";
import { LIMITS } from "../io/limits.js";
import type { Folders } from "../io/read/location.js";
import { readSourceIfThere } from "../io/read/read-file.js";
import { loadParser } from "../io/syntax/parse.js";
import type { Source } from "../io/syntax/source.js";
import { child, itemsOf, stringOf, syntaxOf, type Node } from "../io/syntax/tree.js";
import { parseToml } from "./version-files/toml.js";

/** A file that can list a workspace's packages. */
interface MemberList {
  readonly file: string;
  /** A word without which the file lists none, so that most projects need no parser. */
  readonly hint: string;
  /** What makes a matched folder a package. */
  readonly marker: string;
  globs(source: Source): Promise<string[]>;
}

const parse = async (source: Source): Promise<Node | undefined> =>
  (await loadParser(syntaxOf(source.file)))(source)[0];
const strings = (node: Node | undefined): string[] => itemsOf(node).flatMap((item) => stringOf(item) ?? []);

const MEMBER_LISTS: readonly MemberList[] = [
  {
    file: "package.json",
    hint: "workspaces",
    marker: "package.json",
    async globs(source) {
      const workspaces = child(await parse(source), "workspaces");
      return strings(child(workspaces, "packages") ?? workspaces);
    },
  },
  {
    file: "pnpm-workspace.yaml",
    hint: "packages",
    marker: "package.json",
    globs: async (source) => strings(child(await parse(source), "packages")),
  },
  {
    file: "Cargo.toml",
    hint: "members",
    marker: "Cargo.toml",
    async globs(source) {
      const valueAt = await parseToml(source);
      const list = (key: string): string[] =>
        [valueAt(`workspace.${key}`)].flat().filter((glob) => typeof glob === "string");
      return [...list("members"), ...list("exclude").map((folder) => `!${folder}`)];
    },
  },
  {
    file: "release-please-config.json",
    hint: "packages",
    marker: "*",
    async globs(source) {
      const packages = child(await parse(source), "packages");
      return packages?.kind === "map" ? packages.entries.flatMap(({ key }) => key ?? []) : [];
    },
  },
];

/** The folders of a workspace's packages, from its root. Empty where this folder is not a workspace's root. */
export async function workspaceMembers(folders: Folders): Promise<string[]> {
  const members = new Set<string>();
  for (const list of MEMBER_LISTS) {
    const source = readSourceIfThere(folders, list.file, LIMITS.parsedBytes);
    const globs = source?.text.includes(list.hint) ? await list.globs(source) : [];
    if (globs.length === 0) continue;
    const { glob } = await import("tinyglobby");
    const patterns = globs.map((folder) => `${folder.replace(/\/+$/, "")}/${list.marker}`);
    const options = {
      cwd: folders.cwd,
      ignore: ["**/node_modules"],
      followSymbolicLinks: false,
      expandDirectories: false,
    };
    for (const file of await glob(patterns, options)) members.add(dirname(file));
  }
  return [...members].filter((folder) => folder !== "." && !folder.startsWith("..")).sort();
}
