import type { Repository } from "../../io/git/repository.js";
import { GitError } from "../../io/git/run.js";
import type { Progress } from "../../io/git/trees.js";
import type { Placeholder, Project, Timeline } from "../../rule/model.js";
import { ascending, isStable } from "../../versions/order.js";
import { CONFIG_FILE, type Config } from "../../io/config/read-config.js";
import type { EvidenceFile } from "../../claims/floors/evidence.js";
import type { Listing } from "../../io/read/listing.js";
import type { Table } from "../../claims/floors/read-table.js";
import { readTaggedReleases } from "../../claims/floors/trace-floors.js";
import type { VersionTag } from "../../releases/tags/version-tags.js";
import type { Location } from "../../io/read/location.js";

/** Why git proved nothing, and how to let it. */
export interface Unproven {
  readonly reason: string;
  readonly remedy: string;
}

export interface HistoryQuery {
  readonly location: Location;
  readonly config: Config;
  readonly table: Table | undefined;
  readonly evidence: ReadonlyMap<string, EvidenceFile>;
  readonly listing: Listing | undefined;
  readonly placeholders: readonly Placeholder[];
  readonly tags: ReadonlyMap<string, VersionTag>;
  readonly releases: Timeline["releases"];
  readonly onProgress: Progress | undefined;
}

type History = Pick<Project, "tags" | "placeholders"> & { readonly unproven: Unproven | undefined };

/** All that git can tell. It tells all or nothing, since half the tags would point at a wrong first release. */
export async function readHistory(query: HistoryQuery): Promise<History> {
  const unproven = (reason: string, remedy: string): History => ({
    tags: [],
    placeholders: query.placeholders,
    unproven: { reason, remedy },
  });
  const repository = await query.location.git;
  if (repository === undefined)
    return unproven("this folder is not in a git repository", "Run it in a clone.");
  if (repository instanceof GitError) {
    return unproven(`git did not run (${repository.message})`, `Make "git status" work in this folder.`);
  }
  if (repository.shallow) {
    return unproven(
      "this is a shallow clone",
      "Fetch the rest: git fetch --unshallow --tags (in GitHub Actions, fetch-depth: 0).",
    );
  }
  const tagged = ascending([...query.tags.keys()].filter((version) => query.releases.has(version)));
  if (tagged.length === 0) return unproven(...withoutTags(repository, query));
  try {
    return await readReleases(repository, query, tagged);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const remedy =
      repository.promisor === undefined
        ? "Fetch the tags again: git fetch --tags"
        : "Make the remote reachable, or clone without --filter.";
    return unproven(error.message, remedy);
  }
}

function withoutTags(repository: Repository, { config, tags, releases }: HistoryQuery): [string, string] {
  const other = [...repository.tags.keys()].findLast((name) => /\d\.\d/.test(name));
  if (tags.size === 0 && other !== undefined) {
    return [
      `no tag has the form ${config.tag ?? "v{version} or {version}"}`,
      `If ${other} is one of this project's, set "tag" in ${CONFIG_FILE}. Otherwise: git fetch --tags`,
    ];
  }
  if (releases.size === 0) return ["no release is tagged yet", "If some are, fetch them: git fetch --tags"];
  return ["no release has a tag in this clone", "Fetch them: git fetch --tags"];
}

async function readReleases(
  repository: Repository,
  query: HistoryQuery,
  versions: readonly string[],
): Promise<History> {
  const { location: folders, table, evidence, listing, placeholders, onProgress } = query;
  const releases = versions.map((version) => ({ version, commit: query.tags.get(version)?.commit ?? "" }));
  const tags = await readTaggedReleases({ folders, repository, releases, table, evidence, onProgress });
  if (listing === undefined || placeholders.length === 0) return { tags, placeholders, unproven: undefined };
  const { datePlaceholders } = await import("../../claims/placeholders/trace-placeholders.js");
  const stable = releases.filter(({ version }) => isStable(version));
  const dated = await datePlaceholders({ repository, listing, placeholders, releases: stable, onProgress });
  return { tags, placeholders: dated, unproven: undefined };
}
