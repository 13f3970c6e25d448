import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { newTable } from "../claims/floors/new-table.js";
import { findTable, readTable } from "../claims/floors/read-table.js";
import { CONFIG_FILE, readConfig, type Config } from "../io/config/read-config.js";
import { LIMITS } from "../io/limits.js";
import { locateProject, pathFrom, repositoryOf, type Folders } from "../io/read/location.js";
import { readPackageJson } from "../io/read/package-json.js";
import { readSourceIfThere } from "../io/read/read-file.js";
import { loadParser } from "../io/syntax/parse.js";
import { editsByFile, writeOf } from "../io/write/apply-edits.js";
import { insertEntries } from "../io/write/insert.js";
import { writeFiles, type FileWrite } from "../io/write/write-files.js";
import { parseChangelog } from "../releases/changelog/parse-changelog.js";
import { createReport, type Report } from "../reporters/report.js";
import { findChangelog, findTagPattern } from "../tools/find-settings.js";
import { wireReleaseIt } from "../tools/release-it/wire.js";
import { findReleaseTool, type ReleaseTool } from "../tools/release-tool.js";
import { wireSemanticRelease } from "../tools/semantic-release/wire.js";
import { wireChangesets, wireNpmVersion } from "../tools/wire-scripts.js";
import type { Wiring, WiringSite } from "../tools/wiring.js";
import { describeEdits, type WriteOptions } from "./steps/write-plan.js";

export interface InitOptions extends WriteOptions {
  readonly cwd?: string | undefined;
}

const WIRINGS: Readonly<Record<ReleaseTool["name"], (site: WiringSite) => Wiring>> = {
  "release-it": wireReleaseIt,
  "semantic-release": wireSemanticRelease,
  changesets: wireChangesets,
  "npm version": wireNpmVersion,
  none: () => ({
    byHand:
      "In your release script, once the notes are written and before the commit, run:\n  npx release-floors --apply --release 1.2.3",
  }),
};

/** Writes a table, and wires the release tool that it finds. A second run changes nothing. */
export async function init({ cwd, dryRun }: InitOptions = {}): Promise<Report> {
  const location = locateProject(cwd);
  const folder = pathFrom(location.root, location.cwd);
  const config = await readConfig(location);
  const packageJson = await readPackageJson(location);
  const tool = await findReleaseTool(location, packageJson);
  const tags = [...((await repositoryOf(location))?.tags.keys() ?? [])];

  const existing = findTable(location, config);
  const hasTable = existing !== undefined && existsSync(resolve(location.cwd, existing));
  if (hasTable) await readTable(location, config);
  const table = newTable(location.cwd, packageJson, existing);
  const changelog = changelogSetting(location, tool, packageJson?.name);
  const tag = config.tag?.[0] ?? findTagPattern({ tool, tags, packageName: packageJson?.name, folder });

  const wiring = WIRINGS[tool.name]({ tool, packageJson, table: table.file, folder });
  const settings = await writeSettings(location, config, { changelog: changelog.setting, tag });
  const edits = [...(settings.edits ?? []), ...(wiring.edits ?? [])];
  const created = [hasTable ? [] : table, settings.newFile ?? [], wiring.newFile ?? []]
    .flat()
    .map((file): FileWrite => ({ ...file, path: join(location.cwd, file.file), before: undefined }));
  if (!dryRun) writeFiles(location.root, [...created, ...editsByFile(edits).map(writeOf)]);

  const { changes, diff } = describeEdits(edits);
  const isDone = created.length + edits.length === 0;
  const found = `Release tool: ${tool.name}. Changelog: ${describeChangelog(config, changelog.file)}. Tags: ${tag ?? "v{version} or {version}"}.`;
  const outcome = isDone
    ? "There is nothing more to write."
    : dryRun
      ? "Nothing was written."
      : `The table is ${table.file}.`;
  const next = `Next:\n  npx release-floors add NAME --keyword WORD   with each feature that needs a floor\n  npx release-floors                           in CI, on a clone with its tags`;
  return createReport({
    written: {
      changes: [...created.map(({ file, after }) => ({ file, line: 1, from: "", to: after })), ...changes],
      diff: [
        ...created.map(({ file, after }) => ({ file, line: 1, before: "", after: after.trimEnd() })),
        ...diff,
      ],
    },
    notices: [config.changelog === undefined ? changelog.notice : undefined, wiring.byHand].filter(
      (notice) => notice !== undefined,
    ),
    summary: `${found}\n${outcome} ${next}`,
    folder,
  });
}

function describeChangelog({ changelog }: Config, found: string | undefined): string {
  if (changelog === undefined) return found ?? "none, so the tags are the releases";
  return changelog === false ? "none" : changelog.globs.join(", ");
}

function changelogSetting(
  folders: Folders,
  tool: ReleaseTool,
  name: string | undefined,
): { file?: string; setting?: string; notice?: string } {
  const found = findChangelog(folders.cwd, tool);
  if (found === undefined) return {};
  const file = pathFrom(folders.cwd, resolve(folders.cwd, found));
  if (file.toLowerCase() === "changelog.md") return { file };
  const source = readSourceIfThere(folders, file, LIMITS.textBytes);
  if (source !== undefined && parseChangelog(source.text, { name }).length > 0)
    return { file, setting: file };
  return { notice: `${file} lists no release yet. Once it does, run init again to use it as the changelog.` };
}

/** Adds the settings that the config lacks. One that the user wrote is never replaced. */
async function writeSettings(
  folders: Folders,
  config: Config,
  found: Record<"changelog" | "tag", string | undefined>,
): Promise<Wiring> {
  const settings = Object.fromEntries(
    (["changelog", "tag"] as const).flatMap((key) =>
      config[key] === undefined && found[key] ? [[key, found[key]] as const] : [],
    ),
  );
  if (Object.keys(settings).length === 0) return {};
  const source = readSourceIfThere(folders, CONFIG_FILE, LIMITS.parsedBytes);
  if (source !== undefined) {
    const [root] = (await loadParser("json"))(source);
    return { edits: [insertEntries({ source, syntax: "json" }, root, settings)] };
  }
  const installed = [folders.cwd, folders.root]
    .map((top) => join(top, "node_modules/release-floors/schema.json"))
    .find(existsSync);
  const schema = installed && { $schema: pathFrom(folders.cwd, installed) };
  return {
    newFile: { file: CONFIG_FILE, after: `${JSON.stringify({ ...schema, ...settings }, undefined, 2)}\n` },
  };
}
