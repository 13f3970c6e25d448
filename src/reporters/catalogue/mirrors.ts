import type { MirrorProblem } from "../../rule/mirrors/model.js";
import { repinCommand } from "../command.js";
import type { Wordings } from "./wording.js";

export const MIRROR_WORDINGS: Wordings<MirrorProblem> = {
  "unknown-floor": ({ floor }) => ({
    code: "unknown-floor",
    message: `This line is marked as a copy of ${floor}, but the table has no such floor.`,
    fix: "correct the name, or remove the marker",
  }),
  "mirror-drift": ({ floor, since, expected }) => ({
    code: "mirror-drift",
    message: `This copy of ${floor} says ${since}, but the table says ${expected}.`,
    fix: repinCommand(floor),
  }),
};
