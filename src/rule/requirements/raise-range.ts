import satisfies from "semver/functions/satisfies.js";
import { optsIn } from "../../gate/requirement.js";
import { pinOnLine, type Coverage } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import { NEXT } from "../../versions/versioning.js";
import { npmRequirement } from "./dependency-range.js";
import { lineRange, lineRequirement } from "./line-requirement.js";

const COMPARATOR = /(?=\S)([<>]=?|~>?|\^|=|)(\s*)(\S+)/g;

/**
 * An npm range, raised until all its releases have these floors, which the engine's `version` has. It stays linked to
 * that version if it was. Returns undefined where it would have to be lowered, or lose an upper bound that is written out.
 */
export function raiseRange(
  range: string,
  needed: readonly Coverage[],
  version: string | undefined,
): string | undefined {
  const reaches = (candidate: string | undefined): candidate is string =>
    candidate !== undefined && needed.every((floor) => optsIn(npmRequirement(candidate), floor));
  const pins = SEMVER.ascending(
    needed.flatMap(({ since, backports }) => [since, ...backports]).filter((pin) => pin !== NEXT),
  );
  const alternatives = range.split("||").map((alternative) => alternative.trim());
  const kept = alternatives.flatMap((alternative) => {
    const narrowed = pins.filter((pin) => admits(alternative, pin)).map((pin) => startAt(alternative, pin));
    return [alternative, ...narrowed].find(reaches) ?? [];
  });

  const linked = version === undefined ? undefined : alternatives.find((each) => admits(each, version));
  if (version !== undefined && linked !== undefined && !kept.some((each) => admits(each, version))) {
    // This line has a feature by a backport, and the releases after the line lack it.
    const line = lineRequirement(needed, version);
    const narrowed = line && (startAt(line, lowestOf(linked)) ?? line);
    if (reaches(narrowed)) kept.unshift(narrowed);
  }
  if (kept.length > 0) return kept.join(" || ");

  const target = SEMVER.ascending(needed.map((floor) => pinOnLine(floor, version, SEMVER))).at(-1);
  const highest = alternatives.reduce((left, right) =>
    SEMVER.compare(lowestOf(left), lowestOf(right)) > 0 ? left : right,
  );
  return [target && startAt(highest, target)].find(reaches);
}

export function admits(range: string, version: string): boolean {
  return satisfies(version, range, { includePrerelease: true });
}

function lowestOf(alternative: string): string {
  return npmRequirement(alternative)?.lowest ?? "0.0.0";
}

/** One alternative of a range, in its own spelling, with a higher lower bound. */
function startAt(alternative: string, lowest: string): string | undefined {
  if (SEMVER.compare(lowest, lowestOf(alternative)) <= 0) return undefined;
  const end = /\s+-\s+\S+$/.exec(alternative)?.[0];
  if (end !== undefined) return lowest + end;

  const comparators = [...alternative.matchAll(COMPARATOR)];
  const upper = comparators.flatMap(([text]) => (text.startsWith("<") ? text : [])).join(" ");
  // `<2.0.0` admits the prereleases of 2.0.0, and is not meant to.
  if (!admits(upper, SEMVER.stableOf(lowest))) return undefined;
  const lower = comparators.flatMap(([text, operator = "", gap = "", bound = ""]) =>
    text.startsWith("<") ? [] : lowerBound(operator, gap, bound, lowest),
  );
  return [...new Set(lower.length > 0 ? lower : [`>=${lowest}`]), upper].join(" ").trim();
}

function lowerBound(operator: string, gap: string, bound: string, lowest: string): string {
  const numbers = /^v?\d+(?:\.\d+){0,2}/.exec(bound)?.[0].split(".").length ?? 0;
  if (operator.startsWith(">") || numbers === 0) return `>=${operator ? gap : ""}${lowest}`;
  // `1.x` and `1.5.x` have no room for a lower bound, so they take the operator that means the same.
  if (numbers === 1) return lineRange(lowest, 1);
  if (operator === "" || operator === "=") return numbers === 2 ? `~${lowest}` : operator + lowest;
  return operator + gap + lowest;
}
