import type { MirrorProblem } from "../../rule/mirrors/model.js";
import { repinCommand } from "../command.js";
import type { Wordings } from "./wording.js";

export const MIRROR_WORDINGS: Wordings<MirrorProblem> = {
  "unknown-floor": ({ floor }) => ({
    code: "unknown-floor",
    message: `This line is marked as a copy of ${floor}, but the table has no such floor.`,
    fix: "correct the name, or remove the marker",
  }),
  "mirror-drift": ({ floor, since, expected, isBackport }) => ({
    code: "mirror-drift",
    message: `This copy of ${floor} says ${since}, but the table says ${expected}${isBackport ? " for this release line" : ""}.`,
    fix: repinCommand(floor),
  }),
  "mirror-ambiguous": ({ floor, pin, candidates }) => ({
    code: "mirror-ambiguous",
    message:
      candidates.length > 1
        ? `${candidates.length} values on this line could be the copy of ${floor}, so none is rewritten: ${candidates.slice(0, 5).join(", ")}.`
        : `Nothing on this line is clearly a copy of ${floor}, so nothing is rewritten.`,
    fix: `write ${JSON.stringify(pin)} once before the marker, and move other versions behind the marker or to another line`,
  }),
  "mirror-missing": ({ floor, pin, path }) => ({
    code: "mirror-missing",
    message: `${floor} lists ${path} among its mirrors, but no floor:${floor} marker was found there, so no cut would update it.`,
    fix: `put a comment with floor:${floor} after ${JSON.stringify(pin)} in ${path}, or correct the path. Git must not ignore the file`,
  }),
};
