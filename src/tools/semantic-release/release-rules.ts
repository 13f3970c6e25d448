import picomatch from "picomatch";
import { fieldsOf } from "../shared/config-data.js";
import type { ParsedCommit } from "../shared/conventional.js";
import { highestIncrement, type Increment } from "../shared/increment.js";

/** What the commit analyzer does with a commit that none of the project's rules match. */
const DEFAULT_RULES = [
  { release: "major", breaking: true },
  { release: "major", tag: "Breaking" },
  { release: "minor", type: "{feat,FEAT}" },
  { release: "minor", tag: "{FEATURE,Update,New}" },
  { release: "patch", revert: true },
  { release: "patch", type: "{fix,FIX,perf}" },
  { release: "patch", tag: "{BUGFIX,SECURITY,Fix}" },
  { release: "patch", component: "{perf,deps}" },
  { release: "patch", emoji: ":{racehorse,bug,penguin,apple,checkered_flag}:" },
];

/** The increment that semantic-release's commit analyzer gives, under the project's `releaseRules`. */
export function analyzeCommits(
  commits: readonly ParsedCommit[],
  rules: readonly unknown[],
): Increment | undefined {
  return highestIncrement(
    commits.flatMap((commit) => {
      const own = releasesFor(commit, rules);
      return own.length > 0 ? own : releasesFor(commit, DEFAULT_RULES);
    }),
  );
}

function releasesFor(commit: ParsedCommit, rules: readonly unknown[]): unknown[] {
  const releases: unknown[] = [];
  for (const { release, breaking, revert, ...fields } of rules.map(fieldsOf)) {
    if ((breaking && commit.notes.length === 0) || (revert && !commit.revert)) continue;
    if (!Object.entries(fields).every(([key, wanted]) => fits(fieldsOf(commit)[key], wanted))) continue;
    // A major ends the search, and `release: false` cancels the rules before it.
    if (release === "major") return [release];
    if (!release) releases.length = 0;
    releases.push(release);
  }
  return releases;
}

function fits(value: unknown, wanted: unknown): boolean {
  return typeof value === "string" && typeof wanted === "string" && wanted !== ""
    ? picomatch.isMatch(value, wanted)
    : value === wanted;
}
