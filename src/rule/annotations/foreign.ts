import type { Annotation, Value, VersionValue } from "./model.js";
import { minorOf, type ReleaseLine } from "./release-line.js";

/** One or two numbers far above every release are slips. More are another product's numbering. */
const MOST_SLIPS = 2;

/** Marks the annotations whose numbers do not fit this project's releases, in their file or as a whole. */
export function markForeign(annotations: readonly Annotation[], line: ReleaseLine): Annotation[] {
  const fits = (value: VersionValue): boolean =>
    line.position(value).isKnown || line.isLikelyNext(value) || line.isLikelyNext(minorOf(value));
  const isFarAhead = (value: Value): boolean =>
    value.kind === "version" && line.position(value).isAhead && !fits(value);
  const files = new Map<string, { fit: boolean; readonly values: Set<string>; readonly far: Set<string> }>();
  for (const { at, value } of annotations) {
    if (value.kind !== "version") continue;
    const file = files.get(at.source.path) ?? { fit: false, values: new Set(), far: new Set() };
    file.fit ||= fits(value);
    file.values.add(value.key);
    if (isFarAhead(value)) file.far.add(value.key);
    files.set(at.source.path, file);
  }
  const isInForeignFile = ({ at, isForeign }: Annotation): boolean => {
    const file = files.get(at.source.path);
    return isForeign || (file !== undefined && ((!file.fit && file.values.size > 1) || file.far.size > 1));
  };
  const farValues = new Set(
    annotations.filter((one) => isFarAhead(one.value) && !isInForeignFile(one)).map(({ value }) => value.key),
  );
  return annotations.map((annotation) => ({
    ...annotation,
    isForeign: isInForeignFile(annotation) || (farValues.size > MOST_SLIPS && isFarAhead(annotation.value)),
  }));
}
