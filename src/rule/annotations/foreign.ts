import type { Annotation, Value } from "./model.js";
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
  const distinct = (values: readonly Value[]): number => new Set(values.map(({ key }) => key)).size;

  const byFile = new Map<string, Value[]>();
  for (const { at, value, isForeign } of annotations) {
    if (value.kind !== "version" || isForeign) continue;
    const values = byFile.get(at.source.path) ?? [];
    values.push(value);
    byFile.set(at.source.path, values);
  }
  const files = [...byFile].map(([path, values]) => {
    const [fit, far] = [values.some(fits), values.filter(isFar)];
    return {
      path,
      fit,
      far,
      isForeign: distinct(far) > 1 || (!fit && (distinct(values) > 1 || far.length > MOST_SLIPS)),
    };
  });
  const foreignFiles = new Set(files.filter(({ isForeign }) => isForeign).map(({ path }) => path));
  const unfit = files.filter(({ fit }) => !fit);
  // Where some files are plainly another product's, a lone number in a file with none of ours is likely theirs too.
  const suspectFiles = new Set(
    distinct(unfit.flatMap(({ far }) => far)) > 1 ? unfit.map(({ path }) => path) : [],
  );
  const hasOtherNumbering =
    distinct(files.flatMap(({ far, isForeign }) => (isForeign ? [] : far))) > MOST_SLIPS;

  return annotations.map((annotation) => {
    const { path } = annotation.at.source;
    const isSuspect = (hasOtherNumbering || suspectFiles.has(path)) && isFar(annotation.value);
    return { ...annotation, isForeign: annotation.isForeign || foreignFiles.has(path) || isSuspect };
  });
}
