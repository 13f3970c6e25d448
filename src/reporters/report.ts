import type { Finding } from "../rule/finding.js";
import type { FloorStatus } from "../rule/floors/judge-pin.js";

export interface FloorReport {
  readonly name: string;
  readonly since: string;
  readonly status: FloorStatus;
}

export interface Change {
  readonly file: string;
  readonly line: number;
  readonly from: string;
  readonly to: string;
}

/** A change as whole lines, for a person to read. */
export interface DiffHunk {
  readonly file: string;
  readonly line: number;
  readonly before: string;
  readonly after: string;
}

/** What every command gives back. */
export interface Report {
  readonly ok: boolean;
  readonly newest: string | null;
  /** Tags were read, in a full clone. */
  readonly proven: boolean;
  readonly floors: readonly FloorReport[];
  readonly findings: readonly Finding[];
  readonly changes: readonly Change[];
  /** What is worth knowing and is no fault, such as what could not be proven. */
  readonly notices: readonly string[];
  /** The version that was cut or previewed. */
  readonly release?: string | undefined;
  /** The notes that `preview` rendered. */
  readonly notes?: string | undefined;
  /** The outcome, in a sentence or two. */
  readonly summary: string;
  readonly diff: readonly DiffHunk[];
  /** The project's folder, from the top of the repository. */
  readonly folder: string;
}

export const EMPTY_REPORT: Report = {
  ok: true,
  newest: null,
  proven: false,
  floors: [],
  findings: [],
  changes: [],
  notices: [],
  summary: "",
  diff: [],
  folder: "",
};

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
