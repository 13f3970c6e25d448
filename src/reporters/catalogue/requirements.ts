import { posix } from "node:path";
import { lineRange } from "../../rule/requirements/line-requirement.js";
import type { Dependency, RequirementProblem, Use } from "../../rule/requirements/model.js";
import { NEXT } from "../../versions/versioning.js";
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
  "not-admitted": ({ key, written, build, mismatch, asksForNext, suggestion, causedBy, isDependency }) => ({
    code: "not-admitted",
    message: `${key} is ${JSON.stringify(written)}, so ${causedBy?.command === "cut" ? `the release of ${build}` : `this build (${build})`} would refuse this bundle${asksForNext ? ": no floor is pending" : ""}.`,
    fix:
      suggestion !== undefined
        ? `write "${suggestion}", since this line has its features by a backport`
        : mismatch === "unsupported-engine"
          ? `widen the range to include ${build}`
          : `write the oldest release that can run it, such as ">= ${build}"${asksForNext || isDependency ? "" : `, or ">= next" if it needs a pending floor`}`,
  }),
  "range-too-low": (problem) => {
    const { key, written, expected, lacking, dependency, followsEngine, canMove, isNotice } = problem;
    const engine = engineOf(dependency);
    const found = `${dependentUses(problem)}, which needs ${engine} ${expected}, but ${key} is ${JSON.stringify(written)} and admits ${lacking}.`;
    const standIn = ` It is left as it is, since a higher range would not link to the ${dependency.standIn} in ${engine}'s package.json. Make your release write the range.`;
    const byHand = followsEngine
      ? `write "workspace:~" or "workspace:*", since later minors lack this backport`
      : `make the range admit ${expected}, which its bounds exclude, and run this again`;
    return {
      code: "floor-too-low",
      message: isNotice ? found + standIn : found,
      fix: canMove ? VALIDATE_FIX : byHand,
    };
  },
  "floor-unreleased": (problem) => {
    const { dependency } = problem;
    const engine = engineOf(dependency);
    return {
      code: "floor-unreleased",
      message: `${dependentUses(problem)}, which ${engine} has not released, so ${dependency.sibling?.name} ${dependency.release} would fail with every published ${engine}.`,
      fix: `release ${engine} first, or in the same run`,
    };
  },
  "floor-removed": ({ use, removed, key }) => ({
    code: "floor-removed",
    message: `This uses ${use.floor} (${JSON.stringify(use.text)}), which is removed ${fromRelease(removed)}.`,
    fix: `stop using it${key === undefined ? "" : `, or end ${key} below ${removed === NEXT ? "this build" : `${removed} and its prereleases`}`}`,
  }),
  "floor-deprecated"({ use, deprecated, removed, removeBy }) {
    const promise = removeBy === undefined ? "" : ` It is to be removed by ${removeBy}.`;
    const end = removed === undefined ? promise : ` It is removed ${fromRelease(removed)}.`;
    return {
      code: "floor-removed",
      message: `This uses ${use.floor} (${JSON.stringify(use.text)}), which is deprecated ${fromRelease(deprecated)}.${end}`,
      fix: "stop using it",
    };
  },
  "next-in-dependency": ({ key, dependency: { engineVersion } }) => ({
    code: "invalid-requirement",
    message: `${key} is ">= next", which no package manager can install.`,
    fix: `write the range of a release${engineVersion ? `, such as "^${engineVersion}"` : ""}: the engine's cut will raise it`,
  }),
  "range-unknown": (problem) => ({
    code: "floor-too-low",
    message: `${dependentUses(problem)}, and ${problem.key} is ${JSON.stringify(problem.written)}, which names no range. So it is neither checked nor raised.`,
    fix: "write a range",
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

function fromRelease(pin: string): string {
  return `from ${pin === NEXT ? "the next release" : pin} on`;
}

function engineOf({ engine }: Dependency): string {
  return engine ?? "the engine";
}

/** Names the source from the package's own folder, which holds wherever the command ran. */
function dependentUses({
  file,
  use,
  dependency,
}: {
  file: string;
  use: Use;
  dependency: Dependency;
}): string {
  const place = `${posix.relative(posix.dirname(file), use.file)}:${use.line}`;
  return `${dependency.sibling?.name ?? "This package"} uses ${use.floor} (${JSON.stringify(use.text)} in ${place})`;
}
