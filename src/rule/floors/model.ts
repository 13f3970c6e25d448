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

/** The fields that pin the end of a floor's life. */
export const ENDS = ["deprecated", "removed"] as const;

export type EndField = (typeof ENDS)[number];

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
  readonly deprecated?: string | undefined;
  readonly removed?: string | undefined;
  readonly removeBy?: string | undefined;
  /** Where those three are written. */
  readonly endsAt: Readonly<Partial<Record<EndField | "removeBy", ValueSpan | undefined>>>;
}

/**
 * One pin of a row. A deprecation and a removal arrive in a release as a feature does, so each is judged as a floor
 * of its own, whose `since` and `at` are that field's.
 */
export interface Pin extends TableFloor {
  /** Absent for the row's own `since`. */
  readonly end?: EndField | undefined;
}

/** What one release's table says of a floor. */
export type RowStage = "absent" | "held" | "live" | EndField | "unreadable";

/** A row that the last stable release carried, and that has gone along with its evidence. */
export interface DroppedRow {
  readonly name: string;
  readonly release: string;
  readonly evidence: FloorEvidence;
  /** The table's name. */
  readonly file: string;
}

export interface FloorFacts {
  readonly floors: readonly TableFloor[];
  /** Which releases have each floor. Empty where there is no history. */
  readonly presence: ReadonlyMap<string, Presence>;
  /** A release from before the table lacks every row, which says nothing of the features. */
  hasTable(this: void, release: Release): boolean;
  stageIn(this: void, name: string, release: Release): RowStage;
  readonly dropped: readonly DroppedRow[];
  /** The floors whose evidence is in the work tree. */
  readonly evidenced: ReadonlySet<string>;
  /** Of those, each that only an untracked file shows, and that file. */
  readonly untrackedEvidence: ReadonlyMap<string, string>;
  /** Floors whose evidence may be in another file of a release that seems to lack it. The file is absent if unknown. */
  readonly strayEvidence: ReadonlyMap<string, string | undefined>;
  /** Floors whose pinned release has a row with the same pin and keyword under another name, and that name. */
  readonly likelyFormerNames: ReadonlyMap<string, string>;
  /** The pins that an earlier cut stamped, for a release that is not tagged, by `keyOf`. */
  readonly stampedEarlier: ReadonlySet<string>;
}
