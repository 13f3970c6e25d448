import type { SinceMatch } from "../rule/first-release.js";
import { NEXT } from "../versions/versioning.js";
import { listOf } from "./report.js";

export function describeMatch({ name, since, backports, gaps, unread, nearby, removed }: SinceMatch): string {
  const last = nearby.findLast(({ state }) => state === "carries")?.version;
  const undated =
    unread.length === 0
      ? `${name} is gone.`
      : `Git cannot tell when ${name} came, since it cannot read ${listOf(unread)}.${last === undefined ? "" : ` It is in ${last}.`}`;
  return [
    since === null
      ? undated
      : since === NEXT
        ? `${name} is not released yet.`
        : `${name} is in every release from ${since} ${removed === undefined ? "on" : `until its removal in ${removed}`}.`,
    backports.length > 0 && `It was backported to ${listOf(backports)}.`,
    gaps.length > 0 && `An earlier release had it too, but not ${listOf(gaps)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeMatches({ length }: readonly SinceMatch[]): string {
  return length === 1 ? "1 match." : `${length} matches. Give more of the name, or --file, to choose one.`;
}
