import { join } from "node:path";
import { chooseFiles } from "../claims/annotations/choose-files.js";
import { dialectOf } from "../claims/annotations/dialect.js";
import { readTable, type Table } from "../claims/floors/read-table.js";
import {
  findDeclarations,
  nearestDeclaration,
  type NamedDeclaration,
} from "../claims/questions/find-declarations.js";
import { traceDeclarations } from "../claims/questions/trace-declarations.js";
import { findText, traceText, traceTextIn } from "../claims/questions/trace-text.js";
import type { History } from "../history/history.js";
import { InputError } from "../io/input-error.js";
import type { Listing } from "../io/read/listing.js";
import { isAtOrUnder, isInside, pathFrom, repositoryOf, rootPath } from "../io/read/location.js";
import { lineAt } from "../io/syntax/source.js";
import { describeMatches } from "../reporters/matches.js";
import { createReport, type Report } from "../reporters/report.js";
import { describeSources } from "../reporters/sources.js";
import { firstRelease, type SinceMatch } from "../rule/first-release.js";
import type { Presence } from "../rule/presence.js";
import { nearestName } from "../tool-aliases/nearest-name.js";
import { NEXT } from "../versions/versioning.js";
import { releasesFor } from "./steps/audit/audit-releases.js";
import { loadProject, sharedListing, type LoadedProject } from "./steps/load/load-project.js";
import type { ProjectOptions } from "./steps/load/open-project.js";
import { eachPackage, openSites, type Site } from "./steps/load/packages.js";

export interface SinceOptions extends Omit<ProjectOptions, "requireGit"> {
  /** A floor, or a declaration such as `Zip.read`. */
  readonly name?: string | undefined;
  /** Any text, in place of a name. */
  readonly text?: string | undefined;
  /** The one file to look in, from `cwd`. */
  readonly file?: string | undefined;
}

/** A package, with the files that a question is about. Paths are from the root. */
interface SearchedPackage extends LoadedProject {
  readonly paths: readonly string[];
  /** Those that the name can mean. */
  readonly declarations: readonly NamedDeclaration[];
  /** All its floors, though only the one that was asked about is traced. */
  readonly wholeTable: Table | undefined;
}

/** The first release of a floor, a declaration or a text. It needs no annotation. */
export async function since(options: SinceOptions): Promise<Report> {
  const { name = "", text = "", file } = options;
  if ((name === "") === (text === "")) throw new InputError("since needs either a name, or --text.");
  const sites = await openSites(options, { all: true });
  const [{ location }] = sites as [Site];
  const only = file === undefined ? undefined : rootPath(location, file);
  if (only !== undefined && !isInside(only))
    throw new InputError("this file is outside the repository.", file);
  const owner =
    only === undefined
      ? undefined
      : sites.findLast((site) => isAtOrUnder(only, pathFrom(location.root, site.location.cwd)));
  const packages = await eachPackage(owner ? [owner] : sites, (site) => open(site, options, only));
  const found = await eachPackage(packages, (one) =>
    text === "" ? byName(one, name) : byText(one, text, only),
  );
  const matches = found.flat().map((match) => ({
    ...match,
    file: match.file && pathFrom(location.cwd, join(location.root, match.file)),
  }));

  const [first] = packages as [SearchedPackage];
  const summary = matches.length > 0 ? describeMatches(matches) : await nothingMatches(packages, options);
  const proven =
    matches.length > 0 &&
    matches.every((match) => match.since !== null) &&
    packages.every(({ obstacle }) => !obstacle?.blocksCut);
  const report = createReport({
    summary,
    judged: { newest: first.project.timeline.newest ?? null, proven, floors: [] },
    sources: packages.length === 1 ? describeSources(first.releases) : undefined,
    folder: pathFrom(location.root, location.cwd),
  });
  return { ...report, ok: matches.length > 0, matches };
}

async function open(site: Site, options: SinceOptions, only: string | undefined): Promise<SearchedPackage> {
  const { location, config } = site;
  const releases = await releasesFor(site);
  const wholeTable = await readTable(location, config, releases.versions);
  const table = wholeTable?.floors.some(({ name }) => name === options.name) ? wholeTable : undefined;
  const loading = loadProject({
    ...site,
    config: {
      ...config,
      placeholders: [],
      annotations: undefined,
      deadlines: undefined,
      requireAnnotations: undefined,
      mirrors: undefined,
      manifests: undefined,
    },
    options,
    scope: {},
    releases,
    table,
    repository: await repositoryOf(location),
  });
  // Git walks the history while the files are searched.
  const [loaded, searched] = await Promise.all([loading, search(site, options, only, wholeTable)]);
  return { ...loaded, ...searched, config, wholeTable };
}

async function search(
  { location }: Site,
  { name }: SinceOptions,
  only: string | undefined,
  table: Table | undefined,
): Promise<Pick<SearchedPackage, "paths" | "declarations">> {
  const choose = async (listing: Listing): Promise<string[]> => [
    ...(await chooseFiles(location, { placeholders: [] }, listing, { styledFiles: new Set() })).paths,
  ];
  const paths = only === undefined ? await choose(await sharedListing(location)) : [only];
  const code = paths.filter((path) => join(location.root, path) !== table?.source.path);
  return { paths, declarations: name ? await findDeclarations(location, code, name) : [] };
}

function historyOf({ history, obstacle }: SearchedPackage): History {
  // Before the first release there is nothing to fetch, and everything is still to come.
  if (history !== undefined && !obstacle?.fetchHelps && !obstacle?.blocksCut) return history;
  const { reason = "nothing is committed", remedy = "" } = obstacle ?? {};
  throw new InputError(`since needs the release tags, but ${reason}. ${remedy}`.trim());
}

async function byName(searched: SearchedPackage, name: string): Promise<SinceMatch[]> {
  const { location, config, releases, project, declarations, table } = searched;
  const floor = project.floors.find((one) => one.name === name);
  if (floor === undefined && declarations.length === 0) return [];
  const history = historyOf(searched);
  const dialect = dialectOf(location, config, await searched.listing(), releases.packageName);
  const presences = await traceDeclarations(history, dialect, declarations);
  const matches = declarations.map(({ name: found, path, line }, at) => ({
    name: found,
    file: path,
    line,
    ...firstRelease(project.timeline, { presence: presences[at]!, isInWorkTree: true }),
  }));
  if (floor === undefined || table === undefined) return matches;

  const seen = project.presence.get(name) ?? ((): "unreadable" => "unreadable");
  // A release from before the table shows nothing of a floor whose pin covers it.
  const presence: Presence = (release) =>
    floor.evidence || project.hasTable(release) || project.versions.compare(release.version, floor.since) < 0
      ? seen(release)
      : "unreadable";
  const place = {
    name,
    file: pathFrom(location.root, table.source.path),
    line: lineAt(table.source, floor.at.start),
  };
  const { timeline, versions } = project;
  const removed = timeline.has(floor.removed ?? "") ? floor.removed : undefined;
  const lifetime = timeline.with({
    all: timeline.all.filter(({ version }) => versions.compare(version, removed ?? NEXT) < 0),
  });
  return [
    { ...place, removed, ...firstRelease(lifetime, { presence, isInWorkTree: true, isFloor: true }) },
    ...matches,
  ];
}

async function byText(
  searched: SearchedPackage,
  text: string,
  only: string | undefined,
): Promise<SinceMatch[]> {
  const { location, project, paths, dir } = searched;
  const today = findText(location, paths, text);
  // In a workspace, the text is asked of the packages that have it.
  if (today === undefined && dir !== undefined && only === undefined) return [];
  const history = historyOf(searched);
  const presence = await (only === undefined ? traceText(history, text) : traceTextIn(history, only, text));
  const answer = firstRelease(project.timeline, { presence, isInWorkTree: today !== undefined });
  if (today === undefined && !answer.nearby.some(({ state }) => state === "carries")) return [];
  return [{ name: text, file: today?.path ?? only, line: today?.line, ...answer }];
}

async function nothingMatches(
  packages: readonly SearchedPackage[],
  { name, text, file }: SinceOptions,
): Promise<string> {
  const where = file === undefined ? "" : ` in ${file}`;
  if (!name) return `Neither a release nor the work tree has ${JSON.stringify(text)}${where}.`;
  const floors = packages.flatMap(({ wholeTable }) => wholeTable?.floors.map((floor) => floor.name) ?? []);
  const [{ location }] = packages as [SearchedPackage];
  const nearest =
    nearestName(name, floors) ??
    (await nearestDeclaration(
      location,
      packages.flatMap(({ paths }) => paths),
      name,
    ));
  const hint = nearest === undefined ? "" : ` The nearest is ${nearest}.`;
  return `No floor or declaration is named ${JSON.stringify(name)}${where}.${hint} For one that is gone, or any other text, use --text.`;
}
