import { Timeline, type Release } from "../../rule/timeline.js";
import type { ProjectReleases } from "../project-releases.js";
import { isSnapshot } from "../../versions/snapshot.js";
import { ancestryOf, NO_ANCESTRY, type Branches } from "./ancestry.js";
import { knowingMonths } from "./numbering.js";
import { abandonedPrereleases, reachedReleases } from "./reached.js";

/** What git adds to the changelog and the tags' names. */
export interface GitRecord extends Branches {
  /** The versions that the version file once stated, and that have no tag. */
  readonly stated: readonly string[];
  /** The commit that takes the tag's place, for a listed release whose tag is still to come. */
  readonly standIns: ReadonlyMap<string, string>;
  readonly branchNames: readonly string[];
}

export type Records = Pick<
  ProjectReleases,
  "versions" | "changelog" | "notes" | "drafts" | "tags" | "versionFile" | "doubt"
>;

export interface Denials {
  /** The config's `skipped`. */
  readonly skipped: readonly string[];
  /** The changelog is about to list it. */
  readonly cutting: string | undefined;
}

/** Decides which versions are releases, and where this branch stands among them. */
export function buildTimeline(records: Records, git: GitRecord | undefined, denials: Denials): Timeline {
  const { changelog, notes, drafts, tags, versionFile, doubt } = records;
  const tagged = records.versions
    .ascending([...tags.keys()].filter((version) => !isSnapshot(version)))
    .map((version) => ({ version, commit: tags.get(version)?.commit ?? "" }));
  const versions = git ? knowingMonths(records.versions, tagged, git.graph.timeOf) : records.versions;
  const reached = git && reachedReleases(tagged, git, versions);
  const abandoned = git && abandonedPrereleases(tagged, git, versions);
  const unconfirmed = new Set(
    git && tagged.length > 0 ? unconfirmedReleases(records, git, tagged, denials) : [],
  );

  const known = new Set([...tags.keys(), ...notes.keys(), ...unconfirmed]);
  const all = versions
    .ascending([...known].filter((version) => !isSnapshot(version)))
    .map((version): Release => ({
      version,
      commit: git && (tags.get(version)?.commit ?? git.standIns.get(version)),
      notes: notes.get(version),
      isReached:
        !abandoned?.has(version) &&
        (notes.has(version) ||
          unconfirmed.has(version) ||
          (reached?.has(version) ?? (changelog === undefined && doubt === undefined))),
      isUnconfirmed: unconfirmed.has(version),
    }));
  const { version: stated, isDevelopment } = versionFile ?? {};
  return new Timeline({
    ...(git ? ancestryOf(all, git, versions) : NO_ANCESTRY),
    versions,
    all,
    inDoubt: doubt !== undefined,
    changelog,
    packageVersion: isDevelopment ? undefined : stated,
    development: isDevelopment ? stated : undefined,
    drafts: [...drafts.keys()],
    branches: (git?.branchNames ?? []).flatMap(seriesOfBranch),
    untagged: stated !== undefined && git?.standIns.has(stated) ? stated : undefined,
  });
}

/** The versions that may have gone out with no tag and no notes. */
function unconfirmedReleases(
  { versions, notes, tags, changelog, versionFile }: Records,
  { stated }: GitRecord,
  tagged: readonly { readonly version: string }[],
  { skipped, cutting }: Denials,
): string[] {
  const lastListed = versions.ascending([...notes.keys(), ...(changelog && cutting ? [cutting] : [])]).at(-1);
  const isDenied = (version: string): boolean =>
    lastListed !== undefined && versions.compare(version, lastListed) < 0;
  const coming = versionFile?.isDevelopment ? undefined : versionFile?.version;
  const possible = stated.filter(
    (version) => !isDenied(version) && (coming === undefined || versions.compare(version, coming) < 0),
  );

  // A changelog that starts just after a jump in the tags cannot say that nothing went out in between.
  const stable = tagged.map(({ version }) => version).filter((version) => versions.isStable(version));
  const start = stable.findIndex((version) => notes.has(version));
  const jumped = start > 0 ? versions.nextMinor(stable[start - 1]) : undefined;
  const [firstListed] = start > 0 ? versions.ascending(notes.keys()) : [];
  if (jumped !== undefined && firstListed !== undefined && versions.compare(jumped, firstListed) < 0)
    if (versions.numbers(jumped)[0] === versions.numbers(firstListed)[0]) possible.push(jumped);

  const denied = new Set([cutting, ...skipped.map((version) => versions.read(version))]);
  return possible.filter(
    (one) => versions.isStable(one) && !tags.has(one) && !notes.has(one) && !denied.has(one),
  );
}

/** `1.x`, `release/1.4` and `stable-12` name a line. `fix-1234` does not. */
function seriesOfBranch(name: string): number[][] {
  const series =
    /(?:^|\/|(?:stable|release|maint(?:enance)?|support)[-_])v?(\d+(?:[.-]\d+)?)(?:[.-]x)*(?:[-_](?:stable|maintenance|branch))?$/i;
  return (
    series
      .exec(name)
      ?.slice(1, 2)
      .map((digits) => digits.split(/[.-]/).map(Number)) ?? []
  );
}
