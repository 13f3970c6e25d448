import { oncePer } from "../../collections/once-per.js";
import { anyOf, type Presence } from "../presence.js";
import { placeOf, type NearbyRelease } from "../problem.js";
import type { Release } from "../timeline.js";
import type { Annotation, AnnotationProblem, AnnotationVerdict, Reason, Trace } from "./model.js";
import type { Dating, Position, ReleaseIndex } from "./release-index.js";
import type { VersionValue } from "./statement.js";

/** An annotation that names a version, and all that is known of it. */
export interface Numbered extends Position {
  readonly annotation: Annotation;
  readonly value: VersionValue;
  readonly trace: Trace;
  readonly releases: ReleaseIndex;
  /** When the annotation came. */
  readonly own: Dating;
  /** When it came, or what it is about did, whichever was first. */
  readonly origin: Dating;
}

export type Judgement = Omit<AnnotationVerdict, "annotation">;

/** The same two give the same presence, whose date is then known. */
const eitherOf = oncePer((own: Presence) => oncePer((subject: Presence) => anyOf([own, subject])));

const numberedIn = oncePer((releases: ReleaseIndex) =>
  oncePer((annotation: Annotation): Numbered | undefined => {
    const { value, trace } = annotation;
    if (value.kind !== "version" || trace === undefined) return undefined;
    const own = releases.date(trace.annotation);
    const subject = trace.announced?.presence ?? trace.subject;
    const origin = subject ? releases.date(eitherOf(trace.annotation)(subject)) : own;
    return { annotation, value, trace, releases, own, origin, ...releases.position(value) };
  }),
);

export function numbered(annotation: Annotation, releases: ReleaseIndex): Numbered | undefined {
  return numberedIn(releases)(annotation);
}

/** Whether the release before the annotation has what it says was added. It then says nothing of when that came. */
export function isOnOlderCode({ announced }: Trace, { lacking }: Dating): boolean {
  return lacking !== undefined && announced?.presence(lacking) === "carries";
}

/** The version that is certainly right, given when the annotation came. */
export function trueValue({ annotation, trace, releases }: Numbered, dating: Dating): string | undefined {
  const { formerName, mayBeRenamed, replaced, submoduleChanged } = trace.clues;
  if (
    formerName !== undefined ||
    mayBeRenamed ||
    replaced ||
    submoduleChanged ||
    isOnOlderCode(trace, dating)
  )
    return undefined;
  return writable(annotation, dating.version, releases);
}

/** The version, if the annotation's style accepts it. */
export function writable(
  { takesNoPatch }: Pick<Annotation, "takesNoPatch">,
  version: string | undefined,
  releases: ReleaseIndex,
): string | undefined {
  return takesNoPatch && (releases.numbers(version ?? "0")[2] ?? 0) > 0 ? undefined : version;
}

/** A lone number may be a year or a platform, and a prerelease is often left untagged. */
export function isExact({ numbers, hasSuffix }: VersionValue): boolean {
  return numbers.length > 1 && !hasSuffix;
}

export function problemAt(
  annotation: Annotation,
  first: Release | undefined,
): Pick<AnnotationProblem, "annotation" | "first" | "file" | "line" | "excerpt"> {
  return { annotation, first: first?.version, ...placeOf(annotation.at) };
}

export function wrong(problem: AnnotationProblem): Judgement {
  return { status: "wrong", problem };
}

export function doubtful(problem: AnnotationProblem): Judgement {
  return { status: "unjudged", problem: { ...problem, isNotice: true } };
}

export function unjudged(reason: Reason): Judgement {
  return { status: "unjudged", reason };
}

interface Shown {
  readonly lacking: readonly (Release | undefined)[];
  readonly carrying: readonly (Release | undefined)[];
  readonly named?: Release | undefined;
  readonly expected: string | undefined;
}

/** The releases that a person needs to look at to check a finding, in order. */
export function nearby(
  { timeline, line }: ReleaseIndex,
  { lacking, carrying, named, expected }: Shown,
): NearbyRelease[] {
  const shown = timeline.all.filter((release) => lacking.includes(release) || carrying.includes(release));
  return shown.map((release, row) => ({
    version: release.version,
    state: carrying.includes(release) ? "carries" : "lacks",
    noun: "annotation",
    isPin: release === named,
    isExpected: release.version === expected,
    afterGap: row > 0 && line.indexOf(release) - line.indexOf(shown[row - 1]!) > 1,
  }));
}
