import { byNumbers, isSuccessor, numbersKey, type Parts } from "../../versions/parts.js";
import type { Unproven } from "../project-releases.js";
import type { Series, Tag } from "./tag-index.js";

/** What is known of a project apart from its tags. */
export interface TagOwner {
  /** The stems that surely mean this project. */
  readonly stems: readonly string[];
  /** The highest versions that its changelog and version files name, in ascending order. */
  readonly known: readonly Parts[];
}

export interface OwnTags {
  /** In ascending order of their numbers. */
  readonly tags: readonly Tag[];
  /** The stems that a tag of a coming release may have. */
  readonly stems: readonly string[];
  readonly doubt?: Unproven | undefined;
}

/** How many of the project's known versions a series has a tag for. */
export function matchesOf({ tags }: Series, { known }: TagOwner): number {
  const tagged = new Set(tags.map(({ version }) => numbersKey(version)));
  return new Set(known.map(numbersKey).filter((key) => tagged.has(key))).size;
}

/** Whether the project's highest known version would be the next release after these tags. */
export function leadsTo(tags: readonly Tag[], { known }: TagOwner): boolean {
  return known.slice(-1).some((current) => isSuccessor(tags.at(-1)!.version, current));
}

export function endsAtCurrent(tags: readonly Tag[], { known }: TagOwner): boolean {
  return known.slice(-1).some((current) => byNumbers(tags.at(-1)!.version, current) === 0);
}
