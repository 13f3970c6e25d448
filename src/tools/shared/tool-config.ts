import { InputError, messageOf } from "../../io/input-error.js";
import { LIMITS } from "../../io/limits.js";
import type { Folders } from "../../io/read/location.js";
import type { PackageJson } from "../../io/read/package-json.js";
import { readSourceIfThere } from "../../io/read/read-file.js";
import { loadParser } from "../../io/syntax/parse.js";
import type { Source } from "../../io/syntax/source.js";
import { child, dataOf, syntaxOf, type Node, type Syntax } from "../../io/syntax/tree.js";

/** A release tool's config, as far as it can be read without running it. */
export interface ToolConfig {
  readonly source: Source;
  /** Absent where the whole config is computed. A computed value inside it is undefined. */
  readonly data: unknown;
  /** Present for JSON and YAML, which `init` can edit. `root` is absent in an empty file. */
  readonly editable?: { readonly source: Source; readonly syntax: Syntax; readonly root: Node | undefined };
}

/** The first of these files that exists and that `accept` takes. */
export function firstSource(
  folders: Folders,
  files: readonly string[],
  accept: (source: Source) => boolean = () => true,
): Source | undefined {
  for (const file of files) {
    const source = readSourceIfThere(folders, file, LIMITS.parsedBytes);
    if (source !== undefined && accept(source)) return source;
  }
  return undefined;
}

export function withEndings(stem: string, endings: string): string[] {
  return endings.split(" ").map((ending) => `${stem}.${ending}`);
}

/** `syntax` is for a file whose name does not tell. */
export async function readToolConfig(source: Source, syntax = syntaxOf(source.file)): Promise<ToolConfig> {
  if (source.file.endsWith(".toml")) return { source, data: await tomlData(source) };
  if (source.file.endsWith(".json5"))
    return { source, data: await moduleData(`export default ${source.text}`) };
  if (syntax === "module") return { source, data: await moduleData(source.text, source.file) };
  const [root] = (await loadParser(syntax))(source);
  return { source, data: dataOf(root) ?? {}, editable: { source, syntax, root } };
}

export function configInPackageJson(
  packageJson: PackageJson | undefined,
  key: string,
): ToolConfig | undefined {
  const root = child(packageJson?.root, key);
  if (packageJson === undefined || root?.kind !== "map") return undefined;
  const { source } = packageJson;
  return { source, data: dataOf(root), editable: { source, syntax: "json", root } };
}

async function moduleData(text: string, name = ""): Promise<unknown> {
  const file = syntaxOf(name) === "module" ? name : "config.js";
  try {
    return dataOf((await loadParser("module"))({ file, path: "", text })[0]);
  } catch (error) {
    // The tool's own loader may take syntax that ours does not.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function tomlData({ file, text }: Source): Promise<unknown> {
  const toml = await import("smol-toml");
  try {
    return toml.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    const line = error instanceof toml.TomlError ? error.line : undefined;
    throw new InputError(`${messageOf(error).split("\n")[0]}.`, file, line);
  }
}

export function notRunNotice({ source }: ToolConfig): string {
  return `${source.file} has code, which preview does not run, so the real version and notes may differ.`;
}
