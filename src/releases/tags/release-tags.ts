import { CONFIG_FILE } from "../../io/config/read-config.js";
import { byNumbers, type Parts } from "../../versions/parts.js";
import type { Versioning } from "../../versions/versioning.js";
import type { Unproven, VersionTag } from "../project-releases.js";
import type { Tag } from "./tag-index.js";

export interface ReleaseTags {
  readonly tags: ReadonlyMap<string, VersionTag>;
  /** The current one first. */
  readonly forms: readonly string[];
  /** Set when a tag above the newest release has a version that cannot be read. */
  readonly doubt: Unproven | undefined;
}

const BOOKMARK =
  /(?<![a-z])(?:test|tmp|temp|backup|bak|old|wip|broken|bad|base|branch|start|dev|snapshot|docs?|do-?not)/i;
const STAGE = /^[._-]?(?:alpha|beta|rc|pre|next|canary|nightly|[a-z]$)|^[._-]?[a-z]*[._-]?\d+(?:[._-]\d+)*$/i;

/** Whether a qualifier marks a spot in the history, as in `v2.0.0-backup`, and no release. */
export function isBookmark({ qualifier }: Parts): boolean {
  return BOOKMARK.test(qualifier) && !/^-dev\.\d+$/.test(qualifier);
}

/** One tag for each release, from the project's own tags in ascending order. */
export function releaseTags(
  own: readonly Tag[],
  versions: Versioning,
  isListed: (version: string) => boolean,
): ReleaseTags {
  const uses = new Map<string, number>();
  // Where a version has two tags, the form of the other releases wins. A run of previews says little about that.
  for (const { form, version } of own) {
    const weight = version.qualifier === "" ? own.length : 1;
    uses.set(form, (uses.get(form) ?? 0) + weight);
  }
  const isUsual = (tag: Tag, other: Tag): boolean => (uses.get(tag.form) ?? 0) >= (uses.get(other.form) ?? 0);
  const tags = new Map<string, Tag>();
  let unreadable: Tag | undefined;
  const oddWords = new Set<string>();
  for (const tag of own) {
    const version = versions.read(tag.version.text);
    if (version === undefined) {
      if (!isBookmark(tag.version)) unreadable = tag;
    } else if (versions.isStable(version) || tag.version.qualifier === "" || isPrerelease(tag, version)) {
      const other = tags.get(version);
      if (other === undefined || isUsual(tag, other)) tags.set(version, tag);
      if (versions.isStable(version)) oddWords.clear();
    } else if (!isBookmark(tag.version) && !versions.isDevelopment(version)) {
      // One v2.0.0-linux marks a build. A run of them with no release between is a new way to tag releases.
      if (oddWords.has(tag.version.qualifier)) unreadable = tag;
      oddWords.add(tag.version.qualifier);
    }
  }

  function isPrerelease({ version: parts }: Tag, version: string): boolean {
    if (versions.isDevelopment(version)) return false;
    return isListed(version) || (STAGE.test(parts.qualifier) && !isBookmark(parts));
  }

  const descending = [...tags.values()].reverse();
  const stable = descending.filter(({ version }) => versions.isStable(version.text));
  const newest = descending[0];
  const isMissed = unreadable && (newest === undefined || byNumbers(unreadable.version, newest.version) > 0);
  return {
    tags,
    forms: [...new Set([...stable, ...descending].map(({ form }) => form))],
    doubt: unreadable && isMissed ? unreadableTag(unreadable, newest) : undefined,
  };
}

function unreadableTag({ name, form, version }: Tag, newest: Tag | undefined): Unproven {
  const forms = [newest?.form ?? [], form + version.qualifier].flat();
  const otherwise = newest ? ` If it is none, set "tag" to ${JSON.stringify(newest.form)}.` : "";
  return {
    reason: `the highest tag, ${name}, cannot be read as a release`,
    remedy: `If it is a release, set "tag" to ${JSON.stringify(forms)} in ${CONFIG_FILE}.${otherwise}`,
  };
}
