import { posix } from "node:path";
import type { PlaceholderRule } from "../../../io/config/placeholder-rule.js";
import { CONFIG_FILE } from "../../../io/config/read-config.js";
import { ON_DISK } from "../../../io/git/changes.js";
import type { Change } from "../../../io/git/raw-diff.js";
import type { Repository } from "../../../io/git/repository.js";
import { globFromRoot, globTest, type Listing } from "../../../io/read/listing.js";
import { isAtOrUnder, pathFrom } from "../../../io/read/location.js";
import type { ClaimQuery } from "../../claim-query.js";
import type { Archive } from "./read-steps.js";

export type OpenArchive = Omit<Archive, "parse">;

/** Prepares to read the past of some files of the work tree, given by their paths from the root. */
export function openArchive(
  { location, config, onProgress }: ClaimQuery,
  repository: Repository,
  listing: Listing,
  tracked: readonly Change[],
  paths: readonly string[],
): OpenArchive {
  const own = new Set(paths);
  const extensions = new Set(paths.map((path) => posix.extname(path)));
  const folder = pathFrom(location.root, location.cwd);
  const testOf = ({ globs }: PlaceholderRule): ((path: string) => boolean) =>
    globTest(globs.map((glob) => globFromRoot(location, glob)));
  const tests = config.placeholders.map(testOf);
  const untracked = paths
    .filter((path) => listing.get(path) === false)
    .map((path) => ({ path, before: undefined, after: ON_DISK }));
  const deleted = new Map(tracked.map((change) => [change.path, change]));
  return {
    repository,
    onProgress,
    // A file that was only taken out of the index is both deleted and untracked.
    uncommitted: [
      ...tracked,
      ...untracked.map((change) => ({ ...change, before: deleted.get(change.path)?.before })),
    ],
    // The globs are today's, and a placeholder may have come from a place that they do not cover.
    isRelevant: ({ path, after }) =>
      own.has(path) ||
      (posix.basename(path) !== CONFIG_FILE &&
        (tests.some((test) => test(path)) ||
          (extensions.has(posix.extname(path)) && (after === undefined || isAtOrUnder(path, folder))))),
  };
}
