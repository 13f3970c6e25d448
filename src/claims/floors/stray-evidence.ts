import { posix } from "node:path";
import { filesAt, filesContaining } from "../../io/git/search-tree.js";
import { pathFrom, rootPath } from "../../io/read/location.js";
import type { FloorEvidence, Sighting } from "../../rule/floors/model.js";
import { WORK_TREE } from "../../rule/model.js";
import { covers } from "../../versions/coverage.js";
import type { ClaimQuery, History } from "../claim-query.js";

/** Tables and release notes speak of a feature without having it. */
const ONLY_MENTIONS =
  /(?:^|\/)(?:floors\.\w+|(?:change(?:log|s)|history|news|release[-_]?notes)(?:\.\w+)?)$/i;

/**
 * Where a release seems to lack a pinned floor, looks for its evidence in that release's other files. Code that was
 * split off or rewritten is no rename to git, and moving the pin would then make it false.
 */
export async function findStrayEvidence(
  { table, releases, location }: ClaimQuery,
  { repository, commits }: History,
  sightings: ReadonlyMap<string, readonly Sighting[]>,
): Promise<Map<string, string | undefined>> {
  const own = [
    table && pathFrom(location.root, table.source.path),
    releases.changelog && rootPath(location, releases.changelog),
  ];
  const stray = new Map<string, string | undefined>();

  async function search({ files, texts }: FloorEvidence, commit: string): Promise<string[]> {
    if (texts.length > 0) return filesContaining(repository, commit, texts.map(longestLine));
    const names = files.map((file) => `/${posix.basename(file.replaceAll("\\", "/"))}/`);
    return (await filesAt(repository, commit)).filter((path) =>
      names.some((name) => `/${path}/`.includes(name)),
    );
  }

  for (const floor of table?.floors ?? []) {
    const { name, evidence } = floor;
    const seen = sightings.get(name);
    if (evidence === undefined || seen === undefined) continue;
    const last = seen.lastIndexOf("lacks");
    const isCovered = (column: number): boolean =>
      covers(floor, commits[column]?.version ?? "", releases.versions);
    if (last === -1 || (floor.backports.length === 0 && !isCovered(last))) continue;
    const commit = commits.find((_release, column) => seen[column] === "lacks" && isCovered(column))?.commit;
    if (commit === undefined || commit === WORK_TREE) continue;
    // A search would fetch every file of the release.
    if (repository.promisor !== undefined && evidence.texts.length > 0) {
      stray.set(name, undefined);
      continue;
    }
    const listed = evidence.files.map((file) => rootPath(location, file));
    const found = (await search(evidence, commit)).find(
      (path) => ![...own, ...listed].includes(path) && !ONLY_MENTIONS.test(path),
    );
    if (found !== undefined) stray.set(name, found);
  }
  return stray;
}

function longestLine(text: string): string {
  return text.split(/\r?\n/).reduce((longest, line) => (line.length > longest.length ? line : longest));
}
