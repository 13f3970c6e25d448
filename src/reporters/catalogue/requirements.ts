import type { RequirementProblem, Use } from "../../rule/requirements/model.js";
import type { Command } from "../command.js";
import type { Wordings } from "./wording.js";

const VALIDATE_FIX: Command = { program: "release-floors", subcommand: "validate", options: ["--fix"] };

export const REQUIREMENT_WORDINGS: Wordings<RequirementProblem> = {
  "unreadable-source": ({ reason }) => ({
    code: "unreadable-source",
    message: `This file cannot be checked for the floors it needs: ${reason}`,
    fix: `mend the file, or leave it out of the floor's "detect.files"`,
  }),
  "invalid-requirement": ({ key }) => ({
    code: "invalid-requirement",
    message: `${key} is not a semver range that any version satisfies, so an engine will refuse this bundle.`,
    fix: `write a range such as ">= 1.5.0", or ">= next"`,
  }),
  "floor-missing": ({ key, use, expected }) => ({
    code: "floor-missing",
    message: `${needs(use, expected)}, but this manifest has no ${key}.`,
    fix: VALIDATE_FIX,
  }),
  "floor-too-low": ({ key, use, expected, lowest, canMove, causedBy }) => ({
    code: "floor-too-low",
    message: `${needs(use, expected)}, but ${key} admits ${lowest}.`,
    fix: causedBy
      ? `write ">= next" there, which the cut will stamp`
      : canMove
        ? VALIDATE_FIX
        : `write ">= ${expected}" yourself: this range's upper bound cannot stay`,
  }),
};

function needs({ file, line, floor, text }: Use, since: string | undefined): string {
  return `${file}:${line} uses ${floor} (${JSON.stringify(text)}), which needs ">= ${since}"`;
}
