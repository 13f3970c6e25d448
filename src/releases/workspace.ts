import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "../io/limits.js";
import { isInside, pathFrom, type Folders } from "../io/read/location.js";
import { readSourceIfThere } from "../io/read/read-file.js";
import { loadParser } from "../io/syntax/parse.js";
import type { Source } from "../io/syntax/source.js";
import { child, itemsOf, stringOf, syntaxOf, type Node } from "../io/syntax/tree.js";
import { cargoMembers } from "./version-files/cargo-members.js";
import { releasePleaseFiles } from "./version-files/release-please-files.js";

/** A file that can list a workspace's packages. */
interface MemberList {
  readonly file: string;
  /** A word without which the file lists none, so that most projects need no parser. */
  readonly hint: string;
  /** What makes a matched folder a package. */
  readonly marker: string;
  globs(source: Source, folders: Folders): Promise<string[]>;
}

const parse = async (source: Source): Promise<Node | undefined> =>
  (await loadParser(syntaxOf(source.file)))(source)[0];
const strings = (node: Node | undefined): string[] => itemsOf(node).flatMap((item) => stringOf(item) ?? []);

const memberLists = async (folders: Folders): Promise<MemberList[]> => [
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
  { file: "Cargo.toml", hint: "[workspace", marker: "Cargo.toml", globs: cargoMembers },
  {
    file: (await releasePleaseFiles(folders.cwd, folders)).config,
    hint: "packages",
    marker: "*",
    async globs(source) {
      const packages = child(await parse(source), "packages");
      return packages?.kind === "map" ? packages.entries.flatMap(({ key }) => key ?? []) : [];
    },
  },
];

/** For each list of packages in this folder, the globs of the files that mark them. */
export async function memberGlobs(folders: Folders): Promise<string[][]> {
  const all: string[][] = [];
  for (const list of await memberLists(folders)) {
    const source = readSourceIfThere(folders, list.file, LIMITS.parsedBytes);
    const globs = source?.text.includes(list.hint) ? await list.globs(source, folders) : [];
    if (globs.length > 0) all.push(globs.map((folder) => `${folder.replace(/\/+$/, "")}/${list.marker}`));
  }
  return all;
}

/** The folders of a workspace's packages, from its root. Empty where this folder is not a workspace's root. */
export async function workspaceMembers(folders: Folders): Promise<string[]> {
  const { cwd } = folders;
  const matched = new Set<string>();
  for (const patterns of await memberGlobs(folders)) {
    const { glob } = await import("tinyglobby");
    for (const file of await glob(patterns, { cwd, ignore: ["**/node_modules"], expandDirectories: false }))
      matched.add(dirname(file));
  }
  // Git knows a linked package only by its real folder.
  const members = new Set(
    [...matched].map((folder) => pathFrom(cwd, realpathSync.native(join(cwd, folder)))),
  );
  return [...members].filter((folder) => folder !== "" && isInside(folder)).sort();
}
