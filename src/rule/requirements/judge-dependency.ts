import { unmetUse } from "../../gate/upload/judge-uses.js";
import { covers, pinOnLine, type Coverage } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import { NEXT } from "../../versions/versioning.js";
import type { TableFloor } from "../floors/model.js";
import { placeOf } from "../problem.js";
import { readDependencyRange } from "./dependency-range.js";
import type { Dependency, Manifest, RequirementProblem, UsedFloor } from "./model.js";
import { admits, raiseRange } from "./raise-range.js";

/** A range can name only a release that exists, so it need not reach a floor until the engine's version has it. */
function isReleased(floor: Coverage, { engineVersion }: Dependency): boolean {
  return engineVersion === undefined ? floor.since !== NEXT : covers(floor, engineVersion, SEMVER);
}

/** Whether a package that uses this floor cannot be released yet. A held floor is meant to ship switched off. */
export function isAwaited(floor: TableFloor, dependency: Dependency): boolean {
  return !floor.held && !isReleased(floor, dependency);
}

/** Judges a range that a package manager installs by. */
export function judgeDependency(
  manifest: Manifest,
  dependency: Dependency,
  used: readonly UsedFloor[],
): RequirementProblem[] {
  const { source, key, declared } = manifest;
  const { release } = dependency;
  const place = declared ? placeOf(declared.at) : { file: source.file, line: 1 };
  const early =
    release === undefined
      ? []
      : used
          .filter((floor) => isAwaited(floor, dependency))
          .map(({ name, use }): RequirementProblem => {
            return { kind: "floor-unreleased", key, use, floor: name, dependency, ...place };
          });
  const problem = rangeProblem(manifest, dependency, used);
  return problem === undefined ? early : [problem, ...early];
}

function rangeProblem(
  { source, key, declared }: Manifest,
  dependency: Dependency,
  used: readonly UsedFloor[],
): RequirementProblem | undefined {
  const [first] = used;
  if (declared === undefined) {
    const floor = unmetUse(undefined, used)?.used;
    const place = { file: source.file, line: 1 };
    return (
      floor && {
        kind: "floor-missing",
        key,
        use: floor.use,
        floor: floor.name,
        expected: floor.since,
        ...place,
      }
    );
  }
  const { text, at } = declared;
  const base = { key, written: text, dependency, ...placeOf(at) };
  const read = readDependencyRange(text, dependency.engineVersion);
  if (read === undefined) {
    if (/^(?:workspace:)?>=\s*next$/i.test(text.trim())) return { kind: "next-in-dependency", ...base };
    return first && { kind: "range-unknown", isNotice: true, use: first.use, floor: first.name, ...base };
  }

  const released = used.filter((floor) => isReleased(floor, dependency));
  const problem = unmetUse(read.requirement, released);
  if (problem?.code !== "floor-too-low") return undefined;
  return {
    kind: "range-too-low",
    ...base,
    use: problem.used.use,
    floor: problem.used.name,
    expected: pinOnLine(problem.used, dependency.engineVersion, SEMVER),
    lacking: problem.lacking,
    followsEngine: read.followsEngine,
    canMove: raisedDependency(text, dependency, released) !== undefined,
    isNotice: linksByStandIn(read.range, dependency),
  };
}

/** The value, raised to the released floors among those used. Returns undefined if it reaches them, or cannot. */
export function raisedDependency(
  text: string,
  dependency: Dependency,
  used: readonly Coverage[],
): string | undefined {
  const { engineVersion } = dependency;
  const read = readDependencyRange(text, engineVersion);
  const needed = used.filter((floor) => isReleased(floor, dependency));
  if (read === undefined || read.followsEngine || linksByStandIn(read.range, dependency)) return undefined;
  if (unmetUse(read.requirement, needed) === undefined) return undefined;
  const raised = raiseRange(read.range, needed, engineVersion);
  return raised && read.protocol + raised;
}

/** A true range would not admit the stand-in, so the package manager would stop linking the two packages. */
function linksByStandIn(range: string, { standIn }: Dependency): boolean {
  return standIn !== undefined && admits(range, standIn);
}
