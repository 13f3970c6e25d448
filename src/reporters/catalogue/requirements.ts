import { lineRange } from "../../rule/requirements/line-requirement.js";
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
  "floor-too-low": ({ key, use, expected, lacking, backports, canMove, causedBy }) => ({
    code: "floor-too-low",
    message: `${needs(use, expected)}${backports.map((pin) => ` or "${lineRange(pin)}"`).join("")}, but ${key} admits ${lacking}.`,
    fix: causedBy
      ? `write ">= next" there, which the cut will stamp`
      : canMove
        ? VALIDATE_FIX
        : `write ">= ${expected}" yourself: this range's upper bound cannot stay`,
  }),
  "not-admitted": ({ key, written, build, mismatch, asksForNext, suggestion, causedBy }) => ({
    code: "not-admitted",
    message: `${key} is ${JSON.stringify(written)}, so ${causedBy?.command === "cut" ? `the release of ${build}` : `this build (${build})`} would refuse this bundle${asksForNext ? ": no floor is pending" : ""}.`,
    fix:
      suggestion !== undefined
        ? `write "${suggestion}", since this line has its features by a backport`
        : mismatch === "unsupported-engine"
          ? `widen the range to include ${build}`
          : `write the oldest release that can run it, such as ">= ${build}"${asksForNext ? "" : `, or ">= next" if it needs a pending floor`}`,
  }),
  "admission-unknown": ({ build }) => ({
    code: "not-admitted",
    message: `Whether this build admits its own bundles was not checked: ${build === undefined ? "it has no version yet" : `its version, ${build}, is not semver`}.`,
    fix: "give the gate a semver version",
  }),
};

function needs({ file, line, floor, text }: Use, since: string | undefined): string {
  return `${file}:${line} uses ${floor} (${JSON.stringify(text)}), which needs ">= ${since}"`;
}
