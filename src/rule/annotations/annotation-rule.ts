import { textOf } from "../../io/syntax/source.js";
import type { ClaimRule, CutMoves } from "../claim-rule.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import { judgeAnnotations } from "./judge-annotation.js";
import { dateToken } from "./judge-token.js";
import type { Annotation, AnnotationProblem, Annotations, AnnotationVerdict, StampProblem } from "./model.js";
import { isExact, problemAt, writable } from "./numbered.js";
import { ReleaseIndex } from "./release-index.js";
import { rewriteAnnotations } from "./rewrite.js";
import { stampEdit } from "./spell.js";

/** `judge` asks for the verdicts on the annotations themselves, since it reports them too. */
export const annotationRule: ClaimRule<StampProblem> = {
  judge: ({ annotations, hiddenFiles = [] }) => [
    ...(annotations?.staleStamps ?? []).flatMap(({ at, isCertain }): StampProblem | [] =>
      isCertain ? [] : { kind: "stamp-undated", text: textOf(at), isNotice: true, ...placeOf(at) },
    ),
    ...(annotations?.leftGuesses ?? []).map(({ at, version }): StampProblem => ({
      kind: "guess-left",
      text: textOf(at),
      expected: version,
      isNotice: true,
      ...placeOf(at),
    })),
    ...hiddenFiles.slice(0, 1).map((file): StampProblem => ({
      kind: "files-hidden",
      count: hiddenFiles.length,
      file,
      line: 1,
      isNotice: true,
    })),
  ],

  cut({ annotations, versions }, moves) {
    if (annotations === undefined) return { edits: [], after: {} };
    const releases = ReleaseIndex.of(moves.timeline);
    const cut = rewriteAnnotations(annotations, moves.timeline, ({ annotation }) =>
      annotation.value.kind === "token"
        ? stampOf(annotation, annotations, releases, moves)
        : correctedGuess(annotation, releases, moves),
    );
    const stale = moves.onlyUnstamped ? [] : (annotations.staleStamps ?? []);
    const restamps = stale.flatMap(({ at, format, isCertain }) =>
      isCertain ? stampEdit(at, format, moves.version, versions) : [],
    );
    const leftGuesses = (annotations.inSkippedFiles ?? []).flatMap((annotation) => {
      const version = correctedGuess(annotation, releases, moves);
      return version === undefined ? [] : { at: annotation.at, version };
    });
    return {
      edits: [...cut.edits, ...restamps],
      after: { annotations: { ...cut.annotations, staleStamps: stale, leftGuesses } },
    };
  },

  repin({ annotations, timeline }, { all }) {
    if (annotations === undefined || !all) return { edits: [], after: {} };
    const mended = rewriteAnnotations(annotations, timeline, ({ status, problem }) =>
      status === "wrong" ? problem?.expected : undefined,
    );
    return { edits: mended.edits, after: { annotations: mended.annotations } };
  },
};

export function annotationVerdicts({ annotations, timeline }: Project): AnnotationVerdict[] {
  return annotations === undefined ? [] : judgeAnnotations(annotations, timeline);
}

/** The tokens that the config names. */
export function placeholdersIn({ annotations }: Project): Annotation[] {
  return annotations?.all.filter(({ placeholder }) => placeholder !== undefined) ?? [];
}

export function problemsOf(verdicts: readonly AnnotationVerdict[]): AnnotationProblem[] {
  return verdicts.flatMap(({ problem }) => problem ?? []);
}

/** A notice for each unjudged annotation that has none yet. */
export function unjudgedNotices(verdicts: readonly AnnotationVerdict[]): AnnotationProblem[] {
  return verdicts.flatMap(({ annotation, reason }) =>
    reason === undefined
      ? []
      : { kind: "annotation-unjudged", ...problemAt(annotation, undefined), reason, isNotice: true },
  );
}

/** The version for a token that belongs to the release being cut, or to one of its prereleases. */
function stampOf(
  annotation: Annotation,
  { hasPlaceholders }: Annotations,
  releases: ReleaseIndex,
  { version, onlyUnstamped }: CutMoves,
): string | undefined {
  const { placeholder, trace, isForeign, misspelt } = annotation;
  const { versions } = releases.timeline;
  if (placeholder === undefined && (hasPlaceholders || isForeign || misspelt || trace === undefined))
    return undefined;
  const own = placeholder?.format?.includes("{version}") ? version : versions.stableOf(version);
  if (trace === undefined) return onlyUnstamped ? undefined : own;
  const {
    first,
    choices: [value, other],
    older,
  } = dateToken(annotation, trace, releases, own);
  if (
    value === undefined ||
    other !== undefined ||
    (onlyUnstamped && first === undefined && releases.tagging === undefined)
  )
    return undefined;
  if (versions.stableOf(value) !== versions.stableOf(version)) return undefined;
  return placeholder ? value : older ? undefined : writable(annotation, value, releases);
}

/** The version being cut, for an annotation that named another which could have come next. */
function correctedGuess(annotation: Annotation, releases: ReleaseIndex, moves: CutMoves): string | undefined {
  const { value, trace, isForeign, mayLookAhead, mayBeDeadline, misspelt } = annotation;
  const { version, onlyUnstamped, before } = moves;
  // A prerelease settles nothing: its number may change before the release.
  if (value.kind !== "version" || !isExact(value) || !releases.timeline.versions.isStable(version))
    return undefined;
  if (isForeign || misspelt || mayLookAhead || mayBeDeadline || releases.means(value, version))
    return undefined;
  const { first, unread = [] } = trace ? releases.date(trace.annotation) : {};
  const isUnreleased = first === undefined || !releases.line.includes(first);
  const isInCut = onlyUnstamped && releases.tagging === undefined ? first?.version === version : isUnreleased;
  const couldHaveComeNext = ReleaseIndex.of(before).canComeNext(value);
  return isInCut && unread.length === 0 && couldHaveComeNext
    ? writable(annotation, version, releases)
    : undefined;
}
