import type { Annotation, AnnotationVerdict } from "./model.js";
import type { Value } from "./statement.js";
import { followsDirectly } from "./numbers.js";
import { minorOf, type ReleaseLine } from "./release-line.js";

/** So many numbers far above every release can be slips. More are another product's numbering. */
const MOST_SLIPS = 2;

/** Marks the annotations whose numbers do not fit this project's releases, in their file or as a whole. */
export function markForeign(annotations: readonly Annotation[], line: ReleaseLine): Annotation[] {
  const fits = (value: Value): boolean =>
    value.kind === "version" &&
    (line.position(value).isKnown || line.isLikelyNext(value) || line.isLikelyNext(minorOf(value)));
  const isFar = (value: Value): boolean =>
    value.kind === "version" && line.position(value).isAhead && !fits(value);
  const { top } = line;
  const hasOurMajor = (value: Value): boolean =>
    value.kind === "version" && top !== undefined && value.numbers[0] === line.numbers(top)[0];
  const distinct = (values: readonly Value[]): number => new Set(values.map(({ key }) => key)).size;

  const byFile = new Map<string, { values: Value[]; isProse: boolean }>();
  for (const { at, value, isForeign, isInProse } of annotations) {
    if (value.kind !== "version" || isForeign) continue;
    const file = byFile.get(at.source.path) ?? { values: [], isProse: isInProse };
    file.values.push(value);
    byFile.set(at.source.path, file);
  }
  const files = [...byFile].map(([path, { values, isProse }]) => {
    const [fit, far] = [values.some(fits), values.filter(isFar)];
    // Among numbers that mostly fit, a few later ones of the same major are only slips.
    const areSlips = far.every(hasOurMajor) && values.filter(fits).length > far.length;
    // A polyfill's README is often a page of the original's manual.
    const isCopiedPage =
      isProse && far.some((value) => value.kind === "version" && line.isMajorsAhead(value));
    return {
      path,
      fit,
      far,
      isForeign:
        (distinct(far) > 1 && !areSlips) ||
        (!fit && (distinct(values) > 1 || far.length > MOST_SLIPS || isCopiedPage)),
    };
  });
  const foreignFiles = new Set(files.filter(({ isForeign }) => isForeign).map(({ path }) => path));
  const unfit = files.filter(({ fit }) => !fit);
  // Where some files are plainly another product's, a lone number in a file with none of ours is likely theirs too.
  const suspectFiles = new Set(
    distinct(unfit.flatMap(({ far }) => far)) > 1 ? unfit.map(({ path }) => path) : [],
  );
  const farValues = files.flatMap(({ far, isForeign }) => (isForeign ? [] : far));
  // A project that never annotates with its own numbers has copied these in with someone else's code.
  const hasOnlyCopies = unfit.length === files.length && farValues.length > 1;
  const hasOtherNumbering = hasOnlyCopies || distinct(farValues) > MOST_SLIPS;

  return annotations.map((annotation) => {
    const { path } = annotation.at.source;
    const isSuspect = (hasOtherNumbering || suspectFiles.has(path)) && isFar(annotation.value);
    return { ...annotation, isForeign: annotation.isForeign || foreignFiles.has(path) || isSuspect };
  });
}

/**
 * A file that shipped with several later numbers at once, not all of them guesses at the next release, was brought
 * from a product that had reached them.
 */
export function spareImported(
  verdicts: readonly AnnotationVerdict[],
  line: ReleaseLine,
): AnnotationVerdict[] {
  const arrivalOf = ({ at, trace }: Annotation): string => `${trace?.first} ${at.source.path}`;
  const later = new Map<string, Set<string>>();
  const beyondGuessing = new Set<string>();
  for (const { annotation } of verdicts) {
    const { value, trace } = annotation;
    if (value.kind !== "version" || trace?.first === undefined || !trace.standsBelow) continue;
    const arrival = arrivalOf(annotation);
    later.set(arrival, (later.get(arrival) ?? new Set<string>()).add(value.key));
    if (!followsDirectly(line.numbers(trace.first), value.numbers)) beyondGuessing.add(arrival);
  }
  return verdicts.map((verdict) => {
    const { annotation, problem } = verdict;
    if (problem?.kind !== "annotation-shipped-earlier") return verdict;
    const arrival = arrivalOf(annotation);
    const isImported = beyondGuessing.has(arrival) && (later.get(arrival)?.size ?? 0) > 1;
    return isImported ? { annotation, status: "unjudged" } : verdict;
  });
}
