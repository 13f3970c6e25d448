import { NEXT } from "../versions/versioning.js";
import type { Build, Mismatch } from "./admission.js";
import { requirementLine } from "./manifest.js";
import type { GatePins } from "./read-pins.js";
import type { Requirement } from "./requirement.js";
import type { UseProblem } from "./upload/judge-uses.js";
import type { SourceUse } from "./upload/scan-sources.js";

const LONGEST_QUOTE = 80;

export function invalidMessage(path: readonly string[]): string {
  return `The manifest's ${path.join(".")} must be a string with a semver range, such as ">= 1.5.0".`;
}

export function mismatchMessage(
  mismatch: Mismatch,
  { range }: Requirement,
  { version, snapshot }: Build,
  engine: string,
  which: "this" | "that",
): string {
  const build = snapshot === undefined ? version : `${snapshot}, a snapshot that counts as ${version}`;
  const found = `and ${which} is ${engine} ${build}.`;
  if (range === undefined) return `This bundle needs an unreleased ${engine} (">= next"), ${found}`;
  const advice =
    mismatch === "unsupported-engine"
      ? `Update the bundle, or run it on an older ${engine}.`
      : snapshot === undefined
        ? `Upgrade ${engine} to run it.`
        : "Run it on a release in that range.";
  return `This bundle needs ${engine} ${JSON.stringify(range)}, ${found} ${advice}`;
}

export function unreadableMessage(file: string, reason: string): string {
  return `${shownPath(file)} cannot be checked for the floors it needs: ${reason}`;
}

export function useMessage(
  problem: UseProblem<SourceUse & GatePins>,
  engine: string,
  path: readonly string[],
): string {
  const { file, floor, text, since, removed } = problem.used;
  const quote = JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
  const use = `${shownPath(file)} uses ${floor} (${quote})`;
  const key = path.join(".");
  if (problem.code === "floor-removed") {
    return removed === NEXT
      ? `${use}, which this build of ${engine} has removed. Stop using it.`
      : `${use}, which ${engine} removed in ${removed}. Stop using it, or end ${key} below that release and its prereleases.`;
  }
  const found =
    problem.code === "floor-too-low" ? `${key} admits ${problem.lacking}` : `the manifest has no ${key}`;
  return `${use}, which needs ">= ${since}", but ${found}. Write this in the manifest: ${requirementLine(path, since)}`;
}

/** An uploader chooses the path, and a server may log the message. */
function shownPath(file: string): string {
  return JSON.stringify(file).slice(1, -1);
}
