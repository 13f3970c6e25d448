import { placeOf } from "../problem.js";
import { isGtkDoc } from "./development.js";
import { evidenceRows } from "./evidence.js";
import type { Annotation, AnnotationProblem, Trace } from "./model.js";
import type { VersionValue } from "./statement.js";
import { compareNumbers, followsDirectly, isInSeries } from "./numbers.js";
import { minorOf, type Position, type ReleaseLine } from "./release-line.js";

/** An annotation that names a version, and all that is known of it. */
export interface Case extends Position {
  readonly annotation: Annotation;
  readonly value: VersionValue;
  readonly trace: Trace;
  readonly line: ReleaseLine;
}

const LATE_MINOR = 90;

type Accusation = (facts: Case) => AnnotationProblem | undefined;

export function problemAt(
  annotation: Annotation,
): Pick<AnnotationProblem, "annotation" | "first" | "file" | "line" | "excerpt"> {
  return { annotation, first: annotation.trace?.first, ...placeOf(annotation.at) };
}

/** The first release with the annotation, unless an earlier one might be: untagged, or under another name. */
function trueValue({ first, mayBeRenamed }: Trace, line: ReleaseLine): string | undefined {
  return mayBeRenamed || line.followsGap(first) ? undefined : (first ?? line.coming);
}

/** The same for its subject. An annotation that is put on old code says nothing of when that code came. */
export function subjectValue(trace: Trace, line: ReleaseLine): string | undefined {
  return trace.subjectIsOlder ? undefined : trueValue(trace, line);
}

/** `1.4` on unreleased code, while 1.4.x is the newest release and another patch may follow. */
export function namesOpenSeries({ value, upper, trace, line }: Case): boolean {
  const newest = line.before(undefined);
  return (
    trace.first === undefined &&
    upper === undefined &&
    newest !== undefined &&
    line.numbers(newest).length > value.numbers.length
  );
}

/** Where every merge gets a tag and few are published, `5.10.0` is a name for whichever 5.10.x went out. */
function namesSeries({ value, trace: { first }, line }: Case, tag: string): boolean {
  const { listed } = line.facts;
  if (first === undefined || (value.numbers[2] ?? 0) > 0) return false;
  if (!isInSeries(value.numbers.slice(0, 2), line.numbers(first))) return false;
  return listed.length > 0 && !(listed.includes(tag) && listed.includes(first));
}

const notInRelease: Accusation = (facts) => {
  const { annotation, value, named, trace, line } = facts;
  const lacking = named.findLast((version) => line.isMain(version));
  if (trace.arrival === undefined || lacking === undefined || namesSeries(facts, lacking)) return undefined;
  const { declared } = line.facts;
  if (
    declared === undefined
      ? namesOpenSeries(facts)
      : trace.first === undefined && isInSeries(value.numbers, line.numbers(declared))
  )
    return undefined;
  const expected = trueValue(trace, line);
  const nearby = evidenceRows(line, {
    lacking: [lacking, line.before(trace.first)],
    carrying: [trace.first],
    named: lacking,
    expected,
  });
  const { arrival } = trace;
  return { kind: "annotation-not-in-release", ...problemAt(annotation), arrival, lacking, expected, nearby };
};

const shippedEarlier: Accusation = ({ annotation, value, named, lower, isKnown, isAhead, trace, line }) => {
  const { first, standsBelow } = trace;
  const { main, listed } = line.facts;
  if (!standsBelow || first === undefined || first === main[0] || annotation.mayLookAhead) return undefined;
  if (knowsOfBackport(annotation.remark, first, line) || trace.isOnlyDocumented || trace.wasPlainText)
    return undefined;
  // A patch release may get the next major's documents, but hardly its features.
  const [major, minor = 0, patch = 0] = line.numbers(first);
  if (annotation.isInProse && patch > 0 && major !== value.numbers[0]) return undefined;
  // What was there before the first stable release is commonly said to be there since 1.0.
  if (major === 0 && value.key === "1" && isKnown) return undefined;
  // A history that starts at 4.95 starts with the previews of 5.0.
  const [firstMajor, firstMinor = 0] = line.numbers(main[0] ?? first);
  if (major === firstMajor && firstMinor >= LATE_MINOR && major !== value.numbers[0]) return undefined;
  // Some who follow GNOME's custom name the snapshot at one time, and the release that it leads to at another.
  if (isGtkDoc(annotation) && minor % 2 === 1 && value.numbers[1] !== minor) return undefined;
  // A number that the project reached much later, or passed over, may be another product's.
  const isNearMiss = !isKnown && major === value.numbers[0] && (value.numbers[1] ?? 0) - minor <= 2;
  if (!isAhead && !isNearMiss && !followsDirectly(line.numbers(first), value.numbers)) return undefined;
  // A tag that the changelog passes over may never have been published.
  if (!listed.includes(first) && listed.includes(line.before(first) ?? "") && listed.includes(named[0] ?? ""))
    return undefined;
  const expected = subjectValue(trace, line);
  const nearby = evidenceRows(line, {
    lacking: expected === undefined ? [] : [line.before(first)],
    carrying: [first, lower],
    expected,
  });
  return { kind: "annotation-shipped-earlier", ...problemAt(annotation), expected, nearby };
};

function knowsOfBackport(remark: string, version: string, line: ReleaseLine): boolean {
  const series = line.numbers(version).slice(0, 2).join(".");
  return /backport/i.test(remark) || remark.includes(series);
}

const neverReleased: Accusation = ({ annotation, value, lower, upper, isKnown, isAhead, trace, line }) => {
  if (isKnown || isAhead || lower === undefined || upper === undefined) return undefined;
  const { listed, declared, strayTags, tagged } = line.facts;
  if (strayTags?.some((numbers) => isInSeries(value.numbers, numbers))) return undefined;
  if (declared !== undefined && isInSeries(value.numbers, line.numbers(declared))) return undefined;
  // Only a changelog that reaches back so far shows that no release went untagged.
  if (!listed.includes(lower) && !listed.includes(upper)) return undefined;
  if (!followsDirectly(line.numbers(lower), line.numbers(upper))) return undefined;
  // It is a number of a maintenance line, which has releases of its own after it.
  const isAbove = (tag: string): boolean => compareNumbers(line.numbers(tag), value.numbers) > 0;
  if (tagged.find((tag) => line.facts.isFinal(tag) && isAbove(tag)) !== upper) return undefined;
  const { first, arrival, mayBeRenamed } = trace;
  if (first !== upper && arrival === undefined && (first !== undefined || mayBeRenamed)) return undefined;
  // An annotation that is put on old code says nothing of when that code came.
  const isDated = arrival !== undefined || (first === upper && !trace.subjectIsOlder);
  const expected = isDated ? trueValue(trace, line) : undefined;
  return { kind: "annotation-never-released", ...problemAt(annotation), lower, upper, expected };
};

/** 1.5.2 cannot be the coming release while there is no 1.5.0. */
const patchOfUnreleased: Accusation = ({ annotation, value, isAhead, trace, line }) => {
  const { main, declared, versions } = line.facts;
  const patch = value.numbers[2] ?? 0;
  const highest = main.at(-1);
  if (!isAhead || patch === 0 || trace.first !== undefined || highest === undefined) return undefined;
  const startsAtZero = (version: string): boolean =>
    main.some((other) => isInSeries([...line.numbers(version).slice(0, 2), 0], line.numbers(other)));
  const numbersPatches = versions.nextMinor(highest) !== undefined && main.slice(-3).every(startsAtZero);
  const series = minorOf(value);
  if (!numbersPatches || line.position(series).isKnown || !line.isLikelyNext(series)) return undefined;
  if (declared !== undefined && (line.numbers(declared)[2] ?? 0) > 0) return undefined;
  const expected = trueValue(trace, line);
  return { kind: "annotation-patch-of-unreleased", ...problemAt(annotation), minor: series.text, expected };
};

export const ACCUSATIONS: readonly Accusation[] = [
  shippedEarlier,
  notInRelease,
  neverReleased,
  patchOfUnreleased,
];
