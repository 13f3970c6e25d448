import { readableReleases } from "../readable-releases.js";
import { isUtf8 } from "node:buffer";
import { basename, join } from "node:path";
import type { PlaceholderRule } from "../../io/config/placeholder-rule.js";
import { CONFIG_FILE } from "../../io/config/read-config.js";
import { uncommittedChanges } from "../../io/git/changes.js";
import { LIMITS } from "../../io/limits.js";
import type { Listing } from "../../io/read/listing.js";
import { pathFrom, repositoryOf } from "../../io/read/location.js";
import { readBytes, sourceOf } from "../../io/read/read-file.js";
import type { Source } from "../../io/syntax/source.js";
import type { Project } from "../../rule/model.js";
import { WORK_TREE } from "../../rule/timeline.js";
import type { Placeholder } from "../../rule/placeholders/model.js";
import type { ClaimQuery } from "../claim-query.js";
import type { ScannedFile, VisitFile } from "../scan-files.js";
import type { Wanted } from "../wanted-files.js";
import { dateOccurrences, type Dating } from "./date-occurrences.js";
import { revisionParser } from "./identity/occurrence.js";
import { openArchive } from "./history/open-archive.js";
import { releaseLine } from "./history/release-line.js";
import { findStaleStamps, promisedVersions } from "./stale-stamps.js";
import { fieldsOf } from "./stamps.js";

/** What git has to say before the files are searched. */
export interface Tracer {
  /** Notes the files that mention a version which the cut may replace. */
  readonly visit: VisitFile | undefined;
  trace(
    listing: Listing,
    wanted: ReadonlyMap<string, Wanted>,
    files: ReadonlyMap<string, ScannedFile>,
  ): Promise<Pick<Project, "placeholders" | "staleStamps">>;
}

const MOST_SPELLINGS = 8;

/** Returns undefined where git has nothing to tell. */
export async function openTracer(query: ClaimQuery): Promise<Tracer | undefined> {
  const { location, config, releases, cutting } = query;
  const history = readableReleases(query);
  const repository = await repositoryOf(location);
  const head = repository?.head;
  if (repository === undefined || head === undefined || (history === undefined && cutting === undefined))
    return undefined;
  const { versions } = releases;
  const [graph, tracked] = await Promise.all([repository.graph(), uncommittedChanges(repository)]);
  const line = await releaseLine(query, graph, head);
  const promised =
    cutting === undefined
      ? []
      : promisedVersions(line, versions).filter(
          (version) => version !== versions.stableOf(cutting) && versions.isStable(cutting),
        );
  const mentioning: string[] = [];
  const visit: VisitFile = ({ path, bytes, rules }) => {
    const isMentioned = ({ format }: PlaceholderRule): boolean =>
      promised.some((version) => bytes.includes(fieldsOf(format, version, versions)));
    if (rules.some(isMentioned)) mentioning.push(pathFrom(location.root, path));
  };

  return {
    visit: promised.length > 0 ? visit : undefined,
    async trace(listing, wanted, files) {
      const search = { rules: config.placeholders, spellings: spellingsIn(files) };
      const edited = tracked.map(({ path }) => path).filter((path) => wanted.get(path)?.rules.length);
      const sources =
        cutting === undefined ? new Map<string, Source>() : readSources(query, [...mentioning, ...edited]);
      const archive = openArchive(query, repository, listing, tracked, [...files.keys(), ...sources.keys()]);
      const dating = { archive, line, search, versions };
      const released = versions
        .ascending(new Set([...releases.tags.keys(), ...releases.notes.keys()]))
        .filter((version) => line.isReleased(version));
      return {
        placeholders: history === undefined ? undated(files) : await datePlaceholders(dating, files),
        staleStamps:
          cutting === undefined ? [] : await findStaleStamps({ ...dating, head, cutting, released, sources }),
      };
    },
  };
}

export function undated(files: ReadonlyMap<string, ScannedFile>): Placeholder[] {
  return [...files.values()].flatMap(({ source, tokens }) =>
    tokens.map(({ start, end, rule }) => ({ at: { source, start, end }, format: rule.format, firstIn: [] })),
  );
}

async function datePlaceholders(
  dating: Dating,
  files: ReadonlyMap<string, ScannedFile>,
): Promise<Placeholder[]> {
  const revisions = revisionParser(dating.search)(
    [...files].map(([path, { source, tokens }]) => ({ path, text: source.text, tokens })),
  );
  const tokens = revisions.flatMap(({ occurrences }) => occurrences).filter(({ kind }) => kind === "token");
  const dates = await dateOccurrences(dating, WORK_TREE, tokens);
  return tokens.flatMap(({ revision, start, end, rule }, index) => {
    const source = files.get(revision.path)?.source;
    return source ? { at: { source, start, end }, format: rule?.format, firstIn: dates[index] ?? [] } : [];
  });
}

/** A pattern has no one spelling, so the texts that it matched serve. */
function spellingsIn(files: ReadonlyMap<string, ScannedFile>): Map<string, PlaceholderRule> {
  const spellings = new Map<string, PlaceholderRule>();
  for (const { source, tokens } of files.values()) {
    for (const { start, end, rule } of tokens)
      if (rule.token !== undefined || spellings.size < MOST_SPELLINGS)
        spellings.set(source.text.slice(start, end), rule);
  }
  return spellings;
}

/** Leaves out what no cut could have stamped: a link, the config, and a file that is not text. */
function readSources({ location: { cwd, root } }: ClaimQuery, paths: readonly string[]): Map<string, Source> {
  const sources = new Map<string, Source>();
  for (const fromRoot of new Set(paths)) {
    const path = join(root, fromRoot);
    const file = pathFrom(cwd, path);
    const bytes = basename(path) === CONFIG_FILE ? undefined : readBytes(path, file, LIMITS.textBytes);
    const source = bytes && isUtf8(bytes) && !bytes.includes(0) ? sourceOf(path, file, bytes) : undefined;
    if (source?.path === path) sources.set(fromRoot, source);
  }
  return sources;
}
