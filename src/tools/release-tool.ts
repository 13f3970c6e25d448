import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../io/input-error.js";
import { LIMITS } from "../io/limits.js";
import { loadParser } from "../io/syntax/parse.js";
import type { Source } from "../io/syntax/source.js";
import { child, syntaxOf, type Node, type Syntax } from "../io/syntax/tree.js";
import type { PackageJson } from "../io/read/package-json.js";
import { readSourceIfThere } from "../io/read/read-file.js";
import type { Folders } from "../io/read/location.js";

/** A release tool's config, as far as it can be read without running it. */
export interface ToolConfig {
  readonly source: Source;
  readonly syntax: Syntax;
  /** Absent where the config is computed, or in a language that is not read here. */
  readonly root: Node | undefined;
}

export type ReleaseTool =
  | { readonly name: "release-it" | "semantic-release"; readonly config: ToolConfig | undefined }
  | { readonly name: "changesets" | "npm version" | "none"; readonly config?: undefined };

const withEndings = (stem: string, endings: string): string[] =>
  endings.split(" ").map((ending) => `${stem}.${ending}`);

const CONFIGS = [
  {
    name: "release-it",
    packageKey: "release-it",
    files: withEndings(".release-it", "json jsonc yaml yml js cjs mjs ts toml"),
  },
  {
    name: "semantic-release",
    packageKey: "release",
    files: [
      ".releaserc",
      ...withEndings(".releaserc", "json yaml yml js cjs mjs ts"),
      ...withEndings("release.config", "js cjs mjs ts"),
    ],
  },
] as const;

export async function findReleaseTool(
  folders: Folders,
  packageJson: PackageJson | undefined,
): Promise<ReleaseTool> {
  for (const { name, packageKey, files } of CONFIGS) {
    const [source] = files.flatMap((file) => readSourceIfThere(folders, file, LIMITS.parsedBytes) ?? []);
    if (source !== undefined) return { name, config: await readToolConfig(source) };
    const root = child(packageJson?.root, packageKey);
    if (packageJson && root?.kind === "map")
      return { name, config: { source: packageJson.source, syntax: "json", root } };
  }
  if ([folders.cwd, folders.root].some((folder) => existsSync(join(folder, ".changeset"))))
    return { name: "changesets" };
  const installed = CONFIGS.find(({ name }) =>
    ["devDependencies", "dependencies"].some((field) => child(child(packageJson?.root, field), name)),
  );
  if (installed !== undefined) return { name: installed.name, config: undefined };
  // Installing this tool into a Go or Python project leaves a package.json with no version.
  return { name: packageJson?.version === undefined ? "none" : "npm version" };
}

async function readToolConfig(source: Source): Promise<ToolConfig> {
  const syntax = source.file === ".releaserc" && /^\s*\{/.test(source.text) ? "json" : syntaxOf(source.file);
  if (source.file.endsWith(".toml")) return { source, syntax: "module", root: undefined };
  try {
    const [root] = (await loadParser(syntax))(source);
    return { source, syntax, root: root?.kind === "map" ? root : undefined };
  } catch (error) {
    if (error instanceof InputError && syntax === "module") return { source, syntax, root: undefined };
    throw error;
  }
}
