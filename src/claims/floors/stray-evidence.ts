import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { History } from "../../history/history.js";
import { searchReleases, type Search } from "../../history/search.js";
import { pathFrom, rootPath } from "../../io/read/location.js";
import { textFinder } from "../../io/read/text-finder.js";
import type { FloorFacts } from "../../rule/floors/model.js";
import { WORK_TREE, type Release } from "../../rule/timeline.js";
import { covers } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import type { ClaimQuery } from "../claim-query.js";

/** Tables and release notes speak of a feature without having it. */
const ONLY_MENTIONS =
  /(?:^|\/)(?:floors\.\w+|(?:change(?:log|s)|history|news|release[-_]?notes)(?:\.\w+)?)$/i;

/**
 * Where a release seems to lack a pinned floor, looks for its evidence in that release's other files. Code that was
 * split off or rewritten is no rename to git, and moving the pin would then make it false.
 */
export async function findStrayEvidence(
  { table, releases, location }: ClaimQuery,
  history: History,
  presence: FloorFacts["presence"],
): Promise<Map<string, string | undefined>> {
  const { readable, versions } = history.timeline;
  const own = [
    table && pathFrom(location.root, table.source.path),
    releases.changelog && rootPath(location, releases.changelog),
  ];
  const floors = table?.floors ?? [];
  const extensions = new Set(
    floors.flatMap(({ evidence }) => evidence?.files.map((file) => posix.extname(file)) ?? []),
  );
  const counts = (path: string): boolean => !own.includes(path) && !ONLY_MENTIONS.test(path);
  // A file that is gone may have been ported from another language.
  const mayHaveText = (path: string): boolean =>
    counts(path) && (extensions.has(posix.extname(path)) || !existsSync(join(location.root, path)));

  const stray = new Map<string, string | undefined>();
  const searches = floors.flatMap((floor): (Search & { readonly floor: string }) | [] => {
    const { name, evidence, removed = NEXT } = floor;
    const seen = presence.get(name);
    if (evidence === undefined || seen === undefined) return [];
    const lacks = (release: Release): boolean =>
      versions.compare(release.version, removed) < 0 && seen(release) === "lacks";
    const last = readable.findLast(lacks);
    if (last === undefined || (floor.backports.length === 0 && !covers(floor, last.version, versions)))
      return [];
    const release = readable.find((one) => covers(floor, one.version, versions) && lacks(one));
    if (release === undefined || release.commit === WORK_TREE) return [];
    const texts = evidence.texts.map(longestLine);
    // A search would fetch every file of the release.
    if (history.isPartial && texts.length > 0) {
      stray.set(name, undefined);
      return [];
    }
    const listed = evidence.files.map((file) => rootPath(location, file.replaceAll("\\", "/")));
    const hasName = (path: string): boolean =>
      counts(path) && listed.some((file) => `/${path}/`.includes(`/${posix.basename(file)}/`));
    const among = texts.length > 0 ? mayHaveText : hasName;
    return { floor: name, release, texts, among, skips: (path) => listed.includes(path) };
  });
  const found = await searchReleases(history, searches, textFinder);
  for (const [at, { floor }] of searches.entries()) if (found[at] !== undefined) stray.set(floor, found[at]);
  return stray;
}

function longestLine(text: string): string {
  return text.split(/\r?\n/).reduce((longest, line) => (line.length > longest.length ? line : longest));
}
