import { posix } from "node:path";
import { CONFIG_FILE } from "../../io/config/read-config.js";
import type { Repository } from "../../io/git/repository.js";
import { byNumbers, isSuccessor } from "../../versions/parts.js";
import type { Unproven } from "../project-releases.js";
import { packageFolders } from "./package-folders.js";
import { ascendingTags, tagIndex, type Series, type Tag } from "./tag-index.js";
import { stemOf } from "./tag-name.js";
import { fitsAmong } from "./tag-order.js";
import { matchesOf, type OwnTags, type TagOwner } from "./tag-owner.js";

interface Candidate extends Series {
  /** It has the project's name, or none. */
  readonly isTrusted: boolean;
  readonly matches: number;
}

const NO_RELEASES =
  /(?:^|[-/])(?:nightly|snapshots?|builds?|archived?|backup|upstream|debian|docs?|deploy(?:ed)?|staging|test|tmp|wip|issue|pr|before|after|pre|post|merged?|branch|start|helm|chart)(?:[-/]|$)/;

/** A series this short, beside a longer one, is a slip. */
const STRAYS = 2;

/** The tags of the project at the top of a repository, under every name that it has had. */
export async function rootTags(repository: Repository, owner: TagOwner): Promise<OwnTags> {
  const [main, ...others] = await candidatesOf(repository, owner);
  const stems = ["", ...owner.stems];
  if (main === undefined) return { tags: [], stems };
  let tags = main.tags;
  let doubt: Unproven | undefined;
  stems.push(main.stem);
  let fits: ((tag: Tag) => boolean) | undefined;
  for (const other of others) {
    fits ??= fitsAmong(await repository.graph(), tags);
    const fitting = other.tags.filter(fits);
    const isCompatible = fitting.length > other.tags.length * (other.isTrusted ? 0.5 : 0.9);
    if (isCompatible && isAnotherName(other, tags, stems, owner)) {
      tags = ascendingTags([...tags, ...fitting]);
      stems.push(other.stem);
      fits = undefined;
    } else if (isCompatible ? mayHaveTakenOver(other, tags, owner) : isRival(other, main)) {
      doubt ??= competing(tags, other.tags);
    }
  }
  const ahead = seriesAhead(repository, tags, owner);
  return { tags, stems, doubt: doubt ?? (ahead && competing(tags, ahead.tags)) };
}

/** Tags that were left out, yet have reached the project's version while its own have fallen behind. */
function seriesAhead(repository: Repository, ours: readonly Tag[], owner: TagOwner): Series | undefined {
  const current = owner.known.at(-1);
  if (current === undefined || byNumbers(current, ours.at(-1)!.version) <= 0 || leadsTo(ours, owner))
    return undefined;
  return [...tagIndex(repository).values()].find(
    ({ tags }) => tags.length > 1 && (leadsTo(tags, owner) || endsAtCurrent(tags, owner)),
  );
}

/** The series that are not plainly another package's, the likeliest first. */
async function candidatesOf(repository: Repository, owner: TagOwner): Promise<Candidate[]> {
  const isTrusted = ({ stem }: Series): boolean => stem === "" || owner.stems.includes(stem);
  const all = [...tagIndex(repository).values()].filter(
    (one) => isTrusted(one) || !NO_RELEASES.test(one.stem),
  );
  if (all.length === 1 && all.every(isTrusted))
    return all.map((one) => ({ ...one, isTrusted: true, matches: 0 }));
  const folders = all.every(isTrusted) ? [] : await packageFolders(repository);
  const siblings = new Set(folders.flatMap((folder) => [stemOf(folder), stemOf(posix.basename(folder))]));
  const isSibling = ({ stem }: Series): boolean =>
    [0, ...Array.from(stem.matchAll(/[-/]/g), ({ index }) => index + 1)].some((at) =>
      siblings.has(stem.slice(at)),
    );
  const rest = all.filter((one) => isTrusted(one) || !isSibling(one));
  const candidates = rest
    .map((one) => ({
      ...one,
      isTrusted: isTrusted(one),
      matches: matchesOf(one, owner) + Number(leadsTo(one.tags, owner)) / 2,
    }))
    .filter((one) => one.isTrusted || isCredible(one, owner, rest.length < all.length));
  const weight = (one: Candidate): number =>
    (one.isTrusted ? 2 : 1) * (one.matches + Number(endsAtCurrent(one.tags, owner)));
  const size = (one: Candidate): number =>
    one.tags.length * (one.isTrusted && one.tags.length > STRAYS ? 1000 : 1);
  return candidates.sort(
    (left, right) =>
      weight(right) - weight(left) ||
      size(right) - size(left) ||
      Number(right.isTrusted) - Number(left.isTrusted),
  );
}

/** Whether the project's highest known version would be the next release after these tags. */
function leadsTo(tags: readonly Tag[], { known }: TagOwner): boolean {
  return known.slice(-1).some((current) => isSuccessor(tags.at(-1)!.version, current));
}

function endsAtCurrent(tags: readonly Tag[], { known }: TagOwner): boolean {
  return known.slice(-1).some((current) => byNumbers(tags.at(-1)!.version, current) === 0);
}

/**
 * Some unknown names need the changelog or the version file behind them: lone numbers, as in `sprint-12`, a name in
 * npm's form, and any name where packages have tags of their own, since it may be one that has moved out.
 */
function isCredible({ stem, tags, matches }: Candidate, { stems }: TagOwner, hasSiblings: boolean): boolean {
  const isLone = tags.every(({ version }) => version.numbers.length === 1);
  const isOtherPackage =
    stems.length > 0 && (stem.startsWith("@") || tags.every(({ form }) => form.includes("@")));
  if (isOtherPackage || hasSiblings) return matches >= 2;
  return !isLone || matches >= 1;
}

/** For a series that fits among the project's tags: whether something shows that it is the same project's. */
function isAnotherName(
  other: Candidate,
  ours: readonly Tag[],
  stems: readonly string[],
  owner: TagOwner,
): boolean {
  const [first, last] = [ours[0]!.version, other.tags.at(-1)!.version];

  if (other.isTrusted) return true;
  const joined = { stem: "", tags: [...ours, ...other.tags] };
  if (matchesOf(joined, owner) > matchesOf({ stem: "", tags: ours }, owner)) return true;
  if (leadsTo(other.tags, owner) && !leadsTo(ours, owner) && byNumbers(last, ours.at(-1)!.version) > 0)
    return true;
  if (other.tags.length < 2 || byNumbers(last, ours.at(-1)!.version) >= 0) return false;
  const words = new Set(stems.flatMap((stem) => stem.split(/\W/)));
  const isShorterName = other.stem.split(/\W/).every((word) => words.has(word));
  return isShorterName || isSuccessor(last, first);
}

/** A series that goes on above the project's last tag may be its new name, unless the project stops at that tag too. */
function mayHaveTakenOver(other: Candidate, ours: readonly Tag[], { known }: TagOwner): boolean {
  const highest = ours.at(-1)!.version;
  const isCurrent = known.length > 0 && known.every((version) => byNumbers(version, highest) <= 0);
  const continues = isSuccessor(highest, other.tags[0]!.version);
  if (byNumbers(other.tags.at(-1)!.version, highest) <= 0) return false;
  return continues || (!isCurrent && other.tags.length > 1);
}

/** For a series that cannot be the same project's: whether it has as good a claim to be the project. */
function isRival(other: Candidate, main: Candidate): boolean {
  if (main.matches > other.matches || (other.tags.length <= STRAYS && main.tags.length > STRAYS))
    return false;
  if (!main.isTrusted || other.isTrusted) return true;
  return main.stem === "" && main.matches === 0 && other.tags.length >= main.tags.length;
}

function competing(...series: (readonly Tag[])[]): Unproven {
  const [one, other] = series.map((tags) => tags.at(-1)!) as [Tag, Tag];
  const [first, second] = [JSON.stringify(one.form), JSON.stringify(other.form)];
  return {
    reason: `the tags have two forms, ${one.name} and ${other.name}, and nothing shows which are this project's`,
    remedy: `In ${CONFIG_FILE}, set "tag" to ${first} or ${second}, or to a list of both.`,
  };
}
