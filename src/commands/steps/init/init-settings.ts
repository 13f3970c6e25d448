import { join, resolve } from "node:path";
import { CONFIG_FILE } from "../../../io/config/read-config.js";
import { LIMITS } from "../../../io/limits.js";
import { pathFrom } from "../../../io/read/location.js";
import { readSourceIfThere } from "../../../io/read/read-file.js";
import { loadParser } from "../../../io/syntax/parse.js";
import { insertEntries } from "../../../io/write/insert.js";
import { parseChangelog } from "../../../releases/changelog/parse-changelog.js";
import type { ProjectReleases } from "../../../releases/project-releases.js";
import type { ToolSettings, Wiring } from "../../../tools/release-tool.js";
import type { Site } from "../load/packages.js";

export interface NeededSettings {
  readonly changelog?: string;
  readonly tag?: string | string[];
}

/** What the release tool's config says, and neither discovery nor the project's own config has found. */
export function neededSettings(
  site: Site,
  releases: ProjectReleases,
  { changelog, tag }: ToolSettings,
): { settings: NeededSettings; notice: string | undefined } {
  const { location, config } = site;
  const file = changelog && pathFrom(location.cwd, resolve(location.cwd, changelog));
  const isUnknown = file && config.changelog === undefined && file !== releases.changelog;
  const source = isUnknown ? readSourceIfThere(location, file, LIMITS.textBytes) : undefined;
  const listsReleases = source && parseChangelog(source.text, { name: releases.packageName }).length > 0;

  const sample =
    releases.versions.nextMinor(releases.versionFile?.version) ?? releases.versionFile?.version ?? "1.0.0";
  const isMissed =
    tag && config.tag === undefined && !releases.versionOfTag(tag.replace("{version}", sample));
  const earlierForms = releases.tags.size > 0 ? releases.tagForms : [];
  return {
    settings: {
      ...(listsReleases && { changelog: file }),
      ...(isMissed && { tag: earlierForms.length > 0 ? [tag, ...earlierForms] : tag }),
    },
    notice:
      isUnknown && !listsReleases && file !== "CHANGELOG.md"
        ? `${file} lists no release yet. Once it does, run init again to use it as the changelog.`
        : undefined,
  };
}

/** `installed` is the folder of the installed release-floors, which has the config's schema. */
export async function writeSettings(
  { location }: Site,
  settings: NeededSettings,
  installed: string | undefined,
): Promise<Wiring> {
  if (Object.keys(settings).length === 0) return {};
  const source = readSourceIfThere(location, CONFIG_FILE, LIMITS.parsedBytes);
  if (source !== undefined) {
    const [root] = (await loadParser("json"))(source);
    return { edits: [insertEntries({ source, syntax: "json" }, root, { ...settings })] };
  }
  const schema = installed && { $schema: pathFrom(location.cwd, join(installed, "schema.json")) };
  return {
    newFile: { file: CONFIG_FILE, after: `${JSON.stringify({ ...schema, ...settings }, undefined, 2)}\n` },
  };
}
