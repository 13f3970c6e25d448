import { CONFIG_FILE } from "../../io/config/read-config.js";
import type { Repository } from "../../io/git/repository.js";
import { byNumbers, isSuccessor } from "../../versions/parts.js";
import type { Unproven } from "../project-releases.js";
import { rootCandidates, STRAYS, type TagCandidate } from "./root-candidates.js";
import { ascendingTags, tagIndex, type Series, type Tag } from "./tag-index.js";
import { isGenericStem } from "./tag-name.js";
import { fitsAmong, isAncient } from "./tag-order.js";
import { endsAtCurrent, leadsTo, matchesOf, type OwnTags, type TagOwner } from "./tag-owner.js";

/** The tags of the project at the top of a repository, under every name that it has had. */
export async function rootTags(repository: Repository, owner: TagOwner): Promise<OwnTags> {
  const [main, ...others] = await rootCandidates(repository, owner);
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
      // A version that both names have tagged keeps both tags, since either may be the misplaced one.
      const tagged = new Set(tags.map(({ version }) => version.text));
      const twins = other.tags.filter((tag) => tagged.has(tag.version.text) && !fitting.includes(tag));
      tags = ascendingTags([...tags, ...fitting, ...twins]);
      stems.push(other.stem);
      fits = undefined;
    } else if (isCompatible ? mayHaveTakenOver(other, tags, owner) : isRival(other, main)) {
      if (!isCompatible || !(await isAncient(repository, other.tags.at(-1)!, tags)))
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

/** For a series that fits among the project's tags: whether something shows that it is the same project's. */
function isAnotherName(
  other: TagCandidate,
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
  // A candidate for a release that never came does not make an old name the current one.
  const lastRelease = other.tags.findLast(({ version }) => version.qualifier === "")?.version ?? last;
  if (other.tags.length < 2 || byNumbers(lastRelease, ours.at(-1)!.version) >= 0) return false;
  const words = new Set(stems.flatMap((stem) => stem.split(/\W/)));
  const isShorterName = other.stem.split(/\W/).every((word) => words.has(word));
  return (
    isShorterName ||
    other.tags.some(({ version }) => isSuccessor(version, first)) ||
    fillsGap(other.tags, ours)
  );
}

/** Whether a series carries on from one of the project's tags, and the next of those carries on from the series. */
function fillsGap(theirs: readonly Tag[], ours: readonly Tag[]): boolean {
  const last = theirs.at(-1)!.version;
  const before = ours.findLast(({ version }) => byNumbers(version, last) < 0)?.version;
  if (before === undefined) return false;
  const between = theirs.filter(({ version }) => version.qualifier === "" && byNumbers(version, before) > 0);
  return (
    between.length > STRAYS &&
    isSuccessor(before, between[0]!.version) &&
    ours.some(({ version }) => isSuccessor(last, version))
  );
}

/** A series that goes on above the project's last tag may be its new name, unless the project stops at that tag too. */
function mayHaveTakenOver(other: TagCandidate, ours: readonly Tag[], { known }: TagOwner): boolean {
  const highest = ours.at(-1)!.version;
  const isCurrent = known.length > 0 && known.every((version) => byNumbers(version, highest) <= 0);
  const continues = isSuccessor(highest, other.tags[0]!.version);
  if (byNumbers(other.tags.at(-1)!.version, highest) <= 0) return false;
  return continues || (!isCurrent && other.tags.length > 1);
}

/** For a series that cannot be the same project's: whether it has as good a claim to be the project. */
function isRival(other: TagCandidate, main: TagCandidate): boolean {
  if (main.matches > other.matches || (other.tags.length <= STRAYS && main.tags.length > STRAYS))
    return false;
  // Beside v1.2.0, a tag such as release/1.2 marks where the release's branch started.
  if (main.stem === "" && isGenericStem(other.stem)) return false;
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
