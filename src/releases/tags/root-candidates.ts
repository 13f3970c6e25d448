import { posix } from "node:path";
import type { Repository } from "../../io/git/repository.js";
import { hasPath } from "../../io/git/tree-diffs.js";
import { byNumbers, isSuccessor } from "../../versions/parts.js";
import { packageFolders } from "./package-folders.js";
import { tagIndex, type Series } from "./tag-index.js";
import { isGenericStem, stemOf } from "./tag-name.js";
import { endsAtCurrent, leadsTo, matchesOf, type TagOwner } from "./tag-owner.js";

export interface TagCandidate extends Series {
  /** It has the project's name, or none. */
  readonly isTrusted: boolean;
  /** How many of the project's known versions it has, and a half if the current one could be its next. */
  readonly matches: number;
}

/** A series this short, beside a longer one, is a typo. */
export const STRAYS = 2;

const NO_RELEASES =
  /(?:^|[-/])(?:nightly|snapshots?|builds?|archived?|backup|upstream|debian|docs?|deploy(?:ed)?|staging|test|tmp|wip|issue|pr|before|after|pre|post|merged?|branch|start|helm|chart)(?:[-/]|$)/;

/** The series that may belong to the project at the top of a repository. The first is its main one. */
export async function rootCandidates(repository: Repository, owner: TagOwner): Promise<TagCandidate[]> {
  const isOwn = ({ stem }: Series): boolean => stem === "" || owner.stems.includes(stem);
  const all = [...tagIndex(repository).values()].filter((one) => isOwn(one) || !NO_RELEASES.test(one.stem));
  const own = all.filter(isOwn);
  const isAllOwn = own.length === all.length;
  if (all.length === 1 && isAllOwn) return all.map((one) => ({ ...one, isTrusted: true, matches: 0 }));
  const folderOf = folderFinder(isAllOwn ? [] : await packageFolders(repository));
  const rest: Series[] = [];
  for (const one of all) {
    const folder = isOwn(one) ? undefined : folderOf(one);
    if (folder === undefined || (await wasWholeProject(repository, one, folder, own))) rest.push(one);
  }
  const candidates = rest
    .map((one) => ({
      ...one,
      isTrusted: isOwn(one) || isGenericStem(one.stem),
      matches: matchesOf(one, owner) + Number(leadsTo(one.tags, owner)) / 2,
    }))
    .filter((one) => one.isTrusted || isCredible(one, owner, rest.length < all.length));
  const backing = (one: TagCandidate): number =>
    (one.isTrusted ? 2 : 1) * (one.matches + Number(endsAtCurrent(one.tags, owner)));
  const isEstablished = (one: TagCandidate): number =>
    one.tags.length > STRAYS ? Number(one.isTrusted) + Number(isOwn(one)) : 0;
  candidates.sort(
    (left, right) =>
      backing(right) - backing(left) ||
      isEstablished(right) - isEstablished(left) ||
      right.tags.length - left.tags.length ||
      Number(isOwn(right)) - Number(isOwn(left)),
  );
  const main = candidates.find((one) => one.isTrusted || agreesWithFiles(one, owner));
  return main === undefined ? [] : [main, ...candidates.filter((one) => one !== main)];
}

/** A name that ends in a package's folder, as `acme-core` does in `crates/core`, is that package's. */
function folderFinder(folders: readonly string[]): (series: Series) => string | undefined {
  const byName = new Map(
    folders.flatMap((folder) => [folder, posix.basename(folder)].map((name) => [stemOf(name), folder])),
  );
  return ({ stem }) =>
    [-1, ...Array.from(stem.matchAll(/[-/]/g), ({ index }) => index)]
      .map((end) => byName.get(stem.slice(end + 1)))
      .find(Boolean);
}

/** A project that is split into modules may leave its name to one of them, as AssertJ did, and go on under another. */
async function wasWholeProject(
  repository: Repository,
  { tags }: Series,
  folder: string,
  own: readonly Series[],
): Promise<boolean> {
  const last = tags.at(-1)!;
  const goesOn = own.some((one) => isSuccessor(last.version, one.tags[0]!.version));
  return goesOn && !(await hasPath(repository, last.commit, folder));
}

/**
 * Some unknown names need the changelog or the version file behind them: lone numbers, as in `sprint-12`, a name in
 * npm's form, and any name where packages have tags of their own, since it may be one that has moved out.
 */
function isCredible({ tags, matches }: TagCandidate, { stems }: TagOwner, hasSiblings: boolean): boolean {
  const isOtherPackage = stems.length > 0 && tags.every(({ form }) => form.includes("@"));
  if (isOtherPackage || hasSiblings) return matches >= 2;
  return matches >= 1 || tags.some(({ version }) => version.numbers.length > 1);
}

/** Every product has a 0.1.0 or a 1.0.0, so one match does not vouch for tags that go on beyond the files' version. */
function agreesWithFiles({ tags, matches }: TagCandidate, { known, stems }: TagOwner): boolean {
  const current = known.at(-1);
  if (current === undefined) return true;
  const goesBeyond = byNumbers(tags.at(-1)!.version, current) > 0;
  return goesBeyond && stems.length > 0 ? matches >= 2 : matches > 0;
}
