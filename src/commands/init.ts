import { join, posix } from "node:path";
import { pathFrom } from "../io/read/location.js";
import { editsByFile, writeOf } from "../io/write/apply-edits.js";
import type { Edit } from "../io/write/edit.js";
import { writeFiles, type FileWrite } from "../io/write/write-files.js";
import { notice } from "../reporters/catalogue/notices.js";
import { commandLine } from "../reporters/command.js";
import { createReport, type Report } from "../reporters/report.js";
import type { Wiring } from "../tools/release-tool.js";
import { releaseToolFinder } from "../tools/release-tools.js";
import { findPackageManager, type PackageManager } from "../tools/shared/package-manager.js";
import { choosePackages, planPackage, type PackagePlan } from "./steps/init/init-package.js";
import { eachPackage, openSite, openSites } from "./steps/load/packages.js";
import { describeEdits, type WriteOptions } from "./steps/write/write-plan.js";

export interface InitOptions extends WriteOptions {
  readonly cwd?: string | undefined;
}

/** Its files are named from `folder`. */
type PlacedWiring = Wiring & { readonly folder: string };

/** Writes a table for each package, and wires the release tool that it finds. A second run changes nothing. */
export async function init(options: InitOptions = {}): Promise<Report> {
  const sites = await openSites(options, { all: true });
  const { location } = sites[0] ?? (await openSite(options.cwd));
  const findTool = releaseToolFinder(location);
  const tools = await Promise.all(sites.map((site) => findTool(site.location.cwd)));
  const plans = choosePackages(await eachPackage(sites, (site, index) => planPackage(site, tools[index]!)));
  const manager = await findPackageManager(location);
  const wirings = [
    ...plans.flatMap(({ site, writes }) =>
      writes.map((wiring) => ({ ...wiring, folder: site.location.cwd })),
    ),
    ...(await wireTools(plans, manager)),
  ];
  const created = wirings.flatMap(({ newFile, folder }): FileWrite | [] => {
    if (newFile === undefined) return [];
    const path = join(folder, newFile.file);
    return { file: pathFrom(location.cwd, path), path, before: undefined, after: newFile.after };
  });
  const edits = distinctEdits(wirings, location.cwd);
  if (!options.dryRun) await writeFiles(location.root, [...created, ...editsByFile(edits).map(writeOf)]);

  const { changes, diff } = describeEdits(edits);
  const byHand = wirings.flatMap(({ byHand: text, folder }) =>
    text === undefined ? [] : inFolder(pathFrom(location.cwd, folder), text),
  );
  const outcome = options.dryRun ? "Nothing was written." : "";
  return createReport({
    written: {
      changes: [...created.map(({ file, after }) => ({ file, line: 1, from: "", to: after })), ...changes],
      diff: [
        ...created.map(({ file, after }) => ({ file, line: 1, before: "", after: after.trimEnd() })),
        ...diff,
      ],
    },
    notices: [
      ...plans.flatMap(({ site, notices }) => notices.map((text) => inFolder(site.dir, text))),
      ...byHand,
    ].map((text) => notice("set-up", { text })),
    summary: summarize(
      plans,
      manager,
      created.length + edits.length === 0 ? "There is nothing more to write." : outcome,
    ),
    folder: pathFrom(location.root, location.cwd),
  });
}

/** Wires each tool once, for all the packages that it releases. */
function wireTools(plans: readonly PackagePlan[], manager: PackageManager): Promise<PlacedWiring[]> {
  const tools = new Map(plans.map(({ tool }) => [tool.setup, tool.folder]));
  return Promise.all(
    [...tools].map(async ([setup, folder]) => {
      const packages = plans
        .filter(({ tool }) => tool.setup === setup)
        .map(({ tool: { dir }, table, releases }) => ({
          dir,
          table: posix.join(dir, table),
          hasVersionFile: releases.versionFile !== undefined,
        }));
      return { ...(await setup.wire(packages, manager)), folder };
    }),
  );
}

/** Names each file from `cwd`. Packages that share a config file ask for the same edit, which is made once. */
function distinctEdits(wirings: readonly Wiring[], cwd: string): Edit[] {
  const edits = new Map<string, Edit>();
  for (const { at, ...edit } of wirings.flatMap((wiring) => wiring.edits ?? [])) {
    const source = { ...at.source, file: pathFrom(cwd, at.source.path) };
    edits.set(`${source.path}\0${at.start}\0${edit.text}`, { ...edit, at: { ...at, source } });
  }
  return [...edits.values()];
}

function inFolder(dir: string | undefined, text: string): string {
  return dir && dir !== "." ? `${dir}: ${text}` : text;
}

function summarize(plans: readonly PackagePlan[], { exec }: PackageManager, outcome: string): string {
  const dir = plans.map(({ site }) => site.dir ?? ".").find((folder) => folder !== ".");
  const add =
    exec +
    commandLine({
      program: "release-floors",
      subcommand: "add",
      operands: ["NAME"],
      options: ["--keyword", "WORD"],
      cwd: dir,
    });
  return [
    ...plans.map(({ site, table, found }) => inFolder(site.dir, `Table: ${table}. ${found}`)),
    `${outcome} Next:`.trim(),
    `  ${add}   with each feature that needs a floor`,
    `  ${`${exec}release-floors`.padEnd(add.length)}   in CI, on a clone with its tags`,
  ].join("\n");
}
