import { readdirSync } from "node:fs";
import { basename } from "node:path";
import type { ReleaseTool } from "./release-tool.js";
import { versionOfTag } from "../releases/tags/version-tags.js";
import { child, itemsOf, stringOf } from "../io/syntax/tree.js";

const CHANGELOG_NAME =
  /^(?:change[-_]?log|changes|history|news|release[-_]?notes|releases)(?:\.(?:md|markdown|rst|txt|adoc|rdoc))?$/i;

/** The project's changelog, if it has one: the file that its release tool writes, or one with a usual name. */
export function findChangelog(cwd: string, { config }: ReleaseTool): string | undefined {
  const plugins = child(config?.root, "plugins");
  const options =
    plugins?.kind === "map" ? plugins.entries.map(({ value }) => value) : itemsOf(plugins).flatMap(itemsOf);
  const written = options.flatMap((node) =>
    ["infile", "filename", "changelogFile"].flatMap((key) => stringOf(child(node, key)) ?? []),
  );
  const usual = readdirSync(cwd, { withFileTypes: true }).filter(
    (entry) => !entry.isDirectory() && CHANGELOG_NAME.test(entry.name),
  );
  const names = usual.map(({ name }) => name).sort();
  return written[0] ?? names.find((name) => name.toLowerCase() === "changelog.md") ?? names[0];
}

export interface TagSite {
  readonly tool: ReleaseTool;
  readonly tags: readonly string[];
  readonly packageName: string | undefined;
  /** The project's folder, from the top of the repository. */
  readonly folder: string;
}

/** The pattern of the project's tags. Gives nothing where the default reads them. */
export function findTagPattern(site: TagSite): string | undefined {
  const pattern = configuredPattern(site) ?? commonestPattern(site);
  return pattern === "v{version}" || pattern === "{version}" ? undefined : pattern;
}

function configuredPattern({ tool, packageName, folder }: TagSite): string | undefined {
  if (tool.name === "changesets" && folder !== "" && packageName !== undefined)
    return `${packageName}@{version}`;
  const root = tool.config?.root;
  const pattern = (stringOf(child(child(root, "git"), "tagName")) ?? stringOf(child(root, "tagFormat")))
    ?.replace(/\$\{(?:npm\.)?name\}/g, (field) => packageName ?? field)
    .replace("${version}", "{version}");
  return pattern?.includes("{version}") && !pattern.includes("${") ? pattern : undefined;
}

function commonestPattern({ tags, packageName, folder }: TagSite): string | undefined {
  const counts = new Map<string, number>();
  for (const tag of tags) {
    const prefix = /^(.*?)\d+\.\d+/.exec(tag)?.[1];
    const pattern = `${prefix}{version}`;
    if (prefix !== undefined && !/[{}]/.test(prefix) && versionOfTag(tag, pattern))
      counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  }
  const patterns = [...counts].sort((left, right) => right[1] - left[1]).map(([pattern]) => pattern);
  if (folder === "") return patterns[0];
  // A sibling package's tags must never be taken for this one's.
  const names = [packageName, packageName && basename(packageName), folder, basename(folder)];
  return patterns.find((pattern) => names.includes(pattern.replace(/[@/_-]v?\{version\}$/, "")));
}
