import type { FloorDetect } from "../../gate/detect/read-detect.js";
import type { Node } from "../../io/syntax/tree.js";
import type { ValueSpan } from "../../io/syntax/value-span.js";
import type { Coverage } from "../../versions/coverage.js";
import type { Presence } from "../presence.js";
import type { Release } from "../timeline.js";

export interface FloorEvidence {
  readonly files: readonly string[];
  /** Empty when the file's presence is enough. */
  readonly texts: readonly string[];
}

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

export interface FloorFacts {
  readonly floors: readonly TableFloor[];
  /** Which releases have each floor. Empty where there is no history. */
  readonly presence: ReadonlyMap<string, Presence>;
  /** A release from before the table lacks every row, which says nothing of the features. */
  hasTable(this: void, release: Release): boolean;
  /** The floors whose evidence is in the work tree. */
  readonly evidenced: ReadonlySet<string>;
  /** Of those, each that only an untracked file shows, and that file. */
  readonly untrackedEvidence: ReadonlyMap<string, string>;
  /** Floors whose evidence may be in another file of a release that seems to lack it. The file is absent if unknown. */
  readonly strayEvidence: ReadonlyMap<string, string | undefined>;
  /** Floors whose pinned release has a row with the same pin and keyword under another name, and that name. */
  readonly likelyFormerNames: ReadonlyMap<string, string>;
  /** Floors that an earlier cut stamped, for a release that is not tagged. */
  readonly stampedEarlier: ReadonlySet<string>;
}
