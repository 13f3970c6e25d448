import { annotationRule } from "./annotations/annotation-rule.js";
import type { AnnotationProblem, StampProblem } from "./annotations/model.js";
import type { ClaimRule, Rewrite } from "./claim-rule.js";
import { deadlineRule } from "./deadlines/deadline-rule.js";
import type { DeadlineProblem } from "./deadlines/model.js";
import { endingRule } from "./floors/ending-rule.js";
import type { CutProblem, EndingProblem, FloorProblem } from "./floors/problems.js";
import { mirrorRule } from "./mirrors/mirror-rule.js";
import type { MirrorProblem } from "./mirrors/model.js";
import { missingRule } from "./missing/missing-rule.js";
import type { MissingProblem } from "./missing/model.js";
import type { Project } from "./model.js";
import type { CommitProblem } from "./release-commit.js";
import type { RequirementProblem } from "./requirements/model.js";
import { requirementRule } from "./requirements/requirement-rule.js";

export type Problem =
  | FloorProblem
  | CutProblem
  | EndingProblem
  | CommitProblem
  | MirrorProblem
  | MissingProblem
  | StampProblem
  | RequirementProblem
  | DeadlineProblem
  | AnnotationProblem;

export const CLAIM_RULES: readonly ClaimRule<Problem>[] = [
  endingRule,
  mirrorRule,
  requirementRule,
  annotationRule,
  deadlineRule,
  missingRule,
];

/** Joins the rewrites of each kind of claim. */
export function applyRewrites(
  project: Project,
  rewrites: readonly Rewrite[],
): Pick<Rewrite, "edits"> & { after: Project } {
  return {
    edits: rewrites.flatMap(({ edits }) => edits),
    after: rewrites.reduce<Project>((merged, { after }) => ({ ...merged, ...after }), project),
  };
}
