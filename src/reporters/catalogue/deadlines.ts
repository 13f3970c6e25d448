import type { DeadlineProblem } from "../../rule/deadlines/model.js";
import type { Wordings } from "./wording.js";

const FIX = "remove the code, move the date, or delete the promise";

export const DEADLINE_WORDINGS: Wordings<DeadlineProblem> = {
  "promise-overdue": ({ promised, release, causedBy }) => ({
    code: "removal-overdue",
    message: `This promises a removal in ${promised}, but ${causedBy ? `${release} would ship` : `${release} went out`} with the promise still there.`,
    fix: FIX,
  }),
  "promises-counted": ({ count }) => ({
    code: "removal-overdue",
    message: `${count === 1 ? "A removal that is promised here is" : `${count} promised removals, here and elsewhere, are`} overdue. See "release-floors audit --deadlines".`,
    fix: FIX,
  }),
  "promise-unjudged": ({ promised, release, why }) => ({
    code: "removal-overdue",
    message: `This promise of a removal in ${promised} is unjudged: ${
      {
        "no-such-line": "the project has no such release line, so the number could be another product's",
        "written-later": `${release} did not have it yet, so it could be history, or about another product`,
        unreadable: `git cannot show whether ${release} had it`,
      }[why]
    }.`,
    fix: FIX,
  }),
};
