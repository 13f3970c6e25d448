import { lineAt, textOf } from "../io/syntax/source.js";
import type { AnnotationVerdict } from "../rule/annotations/model.js";
import { releaseOf } from "../rule/annotations/release-of.js";
import type { Role } from "../rule/annotations/statement.js";
import { stageOf, type FloorVerdict } from "../rule/floors/judge-floor.js";
import type { Timeline } from "../rule/timeline.js";
import { describeReason, nameOf } from "./catalogue/annotations.js";
import { describe, describeNotice } from "./catalogue/index.js";

/** One floor's pin or one annotation, as `list` gives it. */
export interface ListedClaim {
  readonly kind: "floor" | "annotation";
  readonly name: string;
  readonly role: Role;
  /** A release or `next`, or else the value as it is written. */
  readonly version: string;
  readonly file: string;
  readonly line: number;
  readonly status: "proven" | "pending" | "wrong" | "unjudged";
  /** Why it is wrong or unjudged. */
  readonly reason?: string | undefined;
  /** At a workspace's root, its package. */
  readonly package?: string | undefined;
  /** The rest of a floor's row, on the claim of its `since`. */
  readonly row?: ListedRow | undefined;
}

interface ListedRow {
  readonly state: string;
  readonly keywords: readonly string[];
  readonly backports: readonly string[];
  readonly deprecated: string | undefined;
  readonly removed: string | undefined;
  readonly removeBy: string | undefined;
}

export function floorClaims(verdict: FloorVerdict): ListedClaim[] {
  const { floor, parts } = verdict;
  const state = stageOf(verdict);
  const { name, keywords, backports, deprecated, removed, removeBy } = floor;
  return parts.map(({ floor: { end, since, at }, status, proven, problem }) => {
    const isOpen = status === "pending" || status === "held";
    const unproven = status === "released" && !proven ? "git cannot show the releases around it" : undefined;
    return {
      kind: "floor",
      name,
      role: end ?? "added",
      version: since,
      file: at.source.file,
      line: lineAt(at.source, at.start),
      status: status === "broken" ? "wrong" : isOpen ? "pending" : proven ? "proven" : "unjudged",
      reason: problem ? describe(problem).message : status === "held" ? "it is on hold" : unproven,
      row: end
        ? undefined
        : { state: state === "broken" ? "wrong" : state, keywords, backports, deprecated, removed, removeBy },
    };
  });
}

export function annotationClaim(verdict: AnnotationVerdict, timeline: Timeline): ListedClaim {
  const { annotation, status, problem, reason } = verdict;
  const { subject, role, at } = annotation;
  const { file } = at.source;
  const line = lineAt(at.source, at.start);
  return {
    kind: "annotation",
    name: subject.kind === "place" ? subject.name || subject.scope || file : nameOf(subject),
    role,
    version: releaseOf(verdict, timeline) ?? textOf(at),
    file,
    line,
    status,
    reason: problem
      ? describeNotice(problem).text.replace(`${file}:${line}: `, "")
      : reason && describeReason(reason),
  };
}
