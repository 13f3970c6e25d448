import type { Edit } from "../io/write/edit.js";
import type { TableFloor } from "./floors/model.js";
import type { Project } from "./model.js";
import type { Timeline } from "./timeline.js";

/** Some edits, and the project's claims as they will be afterwards. */
export interface Rewrite {
  readonly edits: readonly Edit[];
  readonly after: Partial<Project>;
}

export interface CutMoves {
  readonly version: string;
  /** The floors that this release is the first to ship on its line, as they will be afterwards. */
  readonly shipped: ReadonlyMap<string, TableFloor>;
  /** The release was committed earlier, so what was merged since then is not part of it. */
  readonly onlyUnstamped: boolean;
  /** With the release being cut only where that was committed earlier. */
  readonly timeline: Timeline;
  /** As it was before anything said which version would be cut. */
  readonly before: Timeline;
}

interface RepinMoves {
  /** The floors that were chosen, as they will be afterwards. Some may be unchanged. */
  readonly chosen: ReadonlyMap<string, TableFloor>;
  /** No floor was named, so claims that belong to no floor are mended too. */
  readonly all: boolean;
}

/** How one kind of claim is judged and rewritten. Floors come first, and these follow them. */
export interface ClaimRule<Problem> {
  judge(project: Project): readonly Problem[];
  cut(project: Project, moves: CutMoves): Rewrite;
  repin(project: Project, moves: RepinMoves): Rewrite;
}
