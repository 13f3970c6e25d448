import type { Source, Span } from "../io/syntax/source.js";

/** A value that names a version, and where its text stands. */
export interface ValueSpan extends Span {
  /** The span is a whole value without quotes, which a new text may need. */
  readonly bare: boolean;
}

export interface FloorEvidence {
  readonly files: readonly string[];
  /** Empty when the file's presence is enough. */
  readonly texts: readonly string[];
}

export type FloorDetect =
  | {
      readonly files: readonly string[];
      readonly keys: readonly string[];
      readonly values: readonly string[];
    }
  | { readonly files: readonly string[]; readonly pattern: RegExp };

export interface TableFloor {
  readonly name: string;
  /** A full version, or `next`. */
  readonly since: string;
  readonly at: ValueSpan;
  /** Empty for an exempt floor. */
  readonly keywords: readonly string[];
  readonly held: boolean;
  readonly evidence?: FloorEvidence | undefined;
  readonly detect?: FloorDetect | undefined;
}

export interface Timeline {
  /** Each release and its notes. A release known only by its tag has none. */
  readonly releases: ReadonlyMap<string, (() => string) | undefined>;
  /** The changelog that lists the releases. Absent when they are the tags. */
  readonly changelog: string | undefined;
  /** package.json's version, for use before the first release. */
  readonly packageVersion: string | undefined;
  /** Where releases are tags: a version that has been bumped to, and whose tag is still to come. */
  readonly awaitingTag?: string | undefined;
}

/** Which entries a table has, and whether each is held. */
export interface TableEntries {
  readonly held: ReadonlyMap<string, boolean>;
  /** Some entries are spread or computed, so a name that is not seen may still be there. */
  readonly incomplete: boolean;
}

/** What one release's tree shows. */
export interface TaggedRelease {
  readonly version: string;
  readonly commit: string;
  readonly table: TableEntries | undefined;
  /** The floors whose evidence is in the tree. */
  readonly evidenced: ReadonlySet<string>;
}

/** Stands for the work tree where a commit is asked for. */
export const WORK_TREE = "HEAD";

export interface Mirror {
  readonly floor: string;
  readonly since: string;
  readonly at: Span;
}

export interface Placeholder {
  readonly at: Span;
  readonly format: string;
  /** The first stable release that had its line. */
  readonly shippedIn?: string | undefined;
}

export interface Use {
  readonly floor: string;
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

export interface Manifest {
  readonly source: Source;
  readonly key: string;
  /** Absent when the manifest asks nothing of the engine. Its floor is absent when the text is no range. */
  readonly declared:
    | { readonly text: string; readonly floor: string | undefined; readonly at: ValueSpan }
    | undefined;
  /** The first use of each floor in the bundle's sources. */
  readonly uses: readonly Use[];
  /** Manifests in folders below this one that the config does not name. */
  readonly uncheckedBundles: readonly string[];
  readonly unreadable: readonly { readonly file: string; readonly line: number; readonly reason: string }[];
}

/** Everything that the rule looks at. */
export interface Project {
  readonly floors: readonly TableFloor[];
  readonly timeline: Timeline;
  /** In ascending order. Empty when git could prove nothing. */
  readonly tags: readonly TaggedRelease[];
  /** Versions that have a tag, whether or not they are listed as releases. */
  readonly tagged: ReadonlySet<string>;
  /** The floors whose evidence is in the work tree. */
  readonly evidenced: ReadonlySet<string>;
  readonly isAncestor: (ancestor: string, descendant: string) => boolean;
  readonly mirrors: readonly Mirror[];
  readonly placeholders: readonly Placeholder[];
  readonly manifests: readonly Manifest[];
}

/** Replaces a span. `from` and `to` are the values as a report shows them. */
export interface Edit {
  readonly at: Span;
  readonly text: string;
  readonly from: string;
  readonly to: string;
}
