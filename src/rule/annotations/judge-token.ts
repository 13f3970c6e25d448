import { stamp } from "../../versions/stamp-format.js";
import { NEXT } from "../../versions/versioning.js";
import type { Release } from "../timeline.js";
import { arrivalIn } from "../presence.js";
import type { Annotation, AnnotationSettings, Trace } from "./model.js";
import {
  doubtful,
  isOnOlderCode,
  nearby,
  problemAt,
  unjudged,
  writable,
  wrong,
  type Judgement,
} from "./numbered.js";
import type { ReleaseIndex } from "./release-index.js";

export interface TokenDating {
  /** The first release that certainly has it, which may be a prerelease. */
  readonly first: Release | undefined;
  /** The versions that it may stand for, with `next` for the coming one. Those that are written alike count as one. */
  readonly choices: readonly string[];
  /** The release before it, where that has the subject which it says was added. */
  readonly older: Release | undefined;
}

export function dateToken(
  { placeholder }: Annotation,
  trace: Trace,
  releases: ReleaseIndex,
  coming = NEXT,
): TokenDating {
  const { line, versions } = releases.timeline;
  const format = placeholder?.format;
  const { first, unread } = arrivalIn(line, trace.annotation);
  // The version that a prerelease led to may have been skipped, so the next stable release counts.
  const stableFrom = ({ version }: Release): string =>
    releases.line.find((other) => versions.compare(other.version, version) >= 0)?.version ??
    versions.stableOf(version);
  const belongsTo = (release: Release): string =>
    format?.includes("{version}") ? release.version : stableFrom(release);
  const possible = [
    ...unread
      .filter(({ version, commit }) => commit !== undefined || versions.isStable(version))
      .map(belongsTo),
    first ? belongsTo(first) : coming,
  ];
  const byText = new Map(
    possible
      .toReversed()
      .map((version) => [version === NEXT ? NEXT : stamp(format, version, versions), version]),
  );
  const dating = releases.date(trace.annotation);
  return {
    first,
    choices: [...byText.values()].reverse(),
    older: isOnOlderCode(trace, dating) ? dating.lacking : undefined,
  };
}

/** The verdict on an annotation whose value stands for a version that is still to be written. */
export function judgeToken(
  annotation: Annotation,
  releases: ReleaseIndex,
  project: AnnotationSettings,
): Judgement {
  const { trace, placeholder } = annotation;
  const { first, choices = [], older } = trace ? dateToken(annotation, trace, releases) : {};
  const base = problemAt(annotation, first);
  if (placeholder === undefined && project.hasPlaceholders && first === undefined)
    return wrong({ kind: "token-unknown", ...base });
  if (trace === undefined) return unjudged({ why: "no history" });

  const { tagging, timeline } = releases;
  // A token of the project's own says which release the maintainers mean. Any other may be about its subject's.
  const valueOf = (version: string | undefined): string | undefined =>
    older && placeholder === undefined ? undefined : writable(annotation, version, releases);
  if (choices.length > 1) {
    const problem = { kind: "token-undated", ...base, choices } as const;
    // One that may be new is no finding, until a cut has to choose.
    return first === undefined && tagging === undefined ? doubtful(problem) : wrong(problem);
  }
  if (first === undefined) {
    if (tagging !== undefined)
      return wrong({
        kind: "token-unstamped",
        ...base,
        expected: valueOf(timeline.versions.stableOf(tagging)),
      });
    const notice =
      older &&
      placeholder &&
      ({ kind: "token-on-older-code", ...base, older: older.version, isNotice: true } as const);
    return { status: "pending", problem: notice };
  }
  const expected = valueOf(choices[0]);
  if (first.version === timeline.facts.untagged) return wrong({ kind: "token-unstamped", ...base, expected });
  const { lacking } = releases.date(trace.annotation);
  const problem = {
    kind: "token-shipped",
    ...base,
    expected,
    older: older?.version,
    nearby: nearby(releases, { lacking: [lacking], carrying: [first], expected }),
  } as const;
  const [major = 0] = releases.numbers(timeline.newest ?? first.version);
  if (Number(/\d+/.exec(annotation.sample ?? "")?.[0]) > major + 1)
    return doubtful({ ...problem, expected: undefined, exception: { id: "other-manual" } });
  return placeholder === undefined && !project.checksNumbers ? doubtful(problem) : wrong(problem);
}
