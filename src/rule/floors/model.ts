import type { Node } from "../../io/syntax/tree.js";
import type { ValueSpan } from "../../io/syntax/value-span.js";
import type { Coverage } from "../../versions/coverage.js";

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

export interface TableFloor extends Coverage {
  readonly name: string;
  /** Where the pin is written. */
  readonly at: ValueSpan;
  /** The whole row. */
  readonly node: Node;
  /** Empty for an exempt floor. */
  readonly keywords: readonly string[];
  readonly held: boolean;
  /** The files that must contain a mirror of this floor, from the project's folder. */
  readonly mirrors: readonly string[];
  readonly evidence?: FloorEvidence | undefined;
  readonly detect?: FloorDetect | undefined;
}

/** Which rows a table has, and whether each is held. */
export interface TableEntries {
  readonly held: ReadonlyMap<string, boolean>;
  /** Some rows are spread or computed, so a name that is not seen may still be there. */
  readonly incomplete: boolean;
}

/** What one release's tree shows. */
export interface ReleaseTree {
  readonly version: string;
  readonly commit: string;
  readonly table: TableEntries | undefined;
  /** The floors whose evidence is in the tree. */
  readonly evidenced: ReadonlySet<string>;
}
