import type { Versioning } from "../versions/versioning.js";

export interface VersionTag {
  readonly name: string;
  readonly commit: string;
}

/** Why git proves nothing, and how to let it. */
export interface Unproven {
  readonly reason: string;
  readonly remedy: string;
}

export interface VersionFile {
  /** From the project's folder. */
  readonly file: string;
  /** For a development version such as `2.0-SNAPSHOT`, the release that it leads to. */
  readonly version: string;
  readonly isDevelopment: boolean;
  /** The version in another revision of the file. Returns undefined for a development version, or for none. */
  versionIn(text: string): Promise<string | undefined>;
}

/** What a project has released, as its changelog, tags and version file tell it. */
export interface ProjectReleases {
  readonly versions: Versioning;
  readonly packageName: string | undefined;
  /** The main changelog's name. Absent when the project keeps none. */
  readonly changelog: string | undefined;
  /** The notes of each release that the changelogs list. */
  readonly notes: ReadonlyMap<string, () => string>;
  /** The notes of numbered sections that are no release yet, for a cut of that version. */
  readonly drafts: ReadonlyMap<string, () => string>;
  /** The notes under a heading such as `Unreleased`, which has no number yet. Absent where there is none. */
  readonly unreleased?: (() => string) | undefined;
  /** Says so when a file that is named like a changelog lists no release, so that no keyword can be checked in it. */
  readonly changelogNotice: string | undefined;
  /** This project's tags by version, prereleases included. */
  readonly tags: ReadonlyMap<string, VersionTag>;
  /** The forms of those tags, such as `v{version}`, the current one first. Empty while there is none. */
  readonly tagForms: readonly string[];
  /** It is in a folder, and no other package is released with its tags. */
  readonly hasOwnTags: boolean;
  readonly versionFile: VersionFile | undefined;
  /** Set when the tags cannot be read with confidence. Nothing is then proven or stamped from them. */
  readonly doubt: Unproven | undefined;
  /** The version that a tag of this name would be taken for. */
  versionOfTag(name: string): string | undefined;
}
