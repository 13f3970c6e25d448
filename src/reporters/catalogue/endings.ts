import type { Pin } from "../../rule/floors/model.js";
import type { EndingProblem } from "../../rule/floors/problems.js";
import { quoted, type Wordings } from "./wording.js";

export const ENDING_WORDINGS: Wordings<EndingProblem> = {
  "remove-by-passed": ({ floor, removeBy, release, causedBy }) => ({
    code: "removal-overdue",
    message: `${floor} is promised to be removed by ${removeBy}, but ${causedBy ? `${release} would ship` : `${release} went out`} with its row not marked as removed.`,
    fix: `remove the feature and give its row removed: "next", or move "removeBy" to a later release`,
  }),
  "floor-dropped": ({ floor, row: { release, evidence } }) => ({
    code: "floor-dropped",
    message: `${release} has ${floor}, but its row has been deleted, and so has its evidence in ${quoted(evidence.files)}. Nothing would tell its users.`,
    fix: `put the row back, with removed: "next". It may be deleted once that has shipped. If the code only moved, put it back with the new file among its evidence`,
  }),
};

/** What a pin dates. */
export function subjectOfPin({ name, end }: Pin, article: "The" | "the" = "The"): string {
  return end === undefined ? name : `${article} ${end === "removed" ? "removal" : "deprecation"} of ${name}`;
}

/** How to keep a release from stamping a pin. */
export function withdrawal({ end }: Pin): string {
  return end === undefined ? `delete its row, or give it hold: "the reason"` : `take "${end}" out of its row`;
}
