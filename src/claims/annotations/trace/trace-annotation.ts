import type { Trace } from "../../../rule/annotations/model.js";
import type { VersionValue } from "../../../rule/annotations/statement.js";
import type { Inquiry } from "./archive.js";
import { arrivalOf, isAbsentFromOwnFile, mayBeInherited } from "./arrival.js";
import type { Digest } from "./digest.js";
import { FACTS } from "./facts.js";
import { declares, mayContain } from "./find-subject.js";
import type { Lineage } from "./lineage.js";
import { ifMisplaced, ifStates } from "./misplaced-tag.js";
import { wordHash } from "./words.js";

/**
 * Finds out what the releases show of one annotation, reading as little as will do. Most are settled by two versions
 * of their file. The rest take its whole history, and only one that looks wrong takes whole trees.
 */
export function* traceAnnotation(lineage: Lineage): Inquiry<Trace | undefined> {
  const { value } = lineage.probe.annotation;
  if (value.kind === "version") return yield* traceVersion(lineage, value);
  const found = yield* lineage.firstAnywhere();
  return { ...found, subjectIsOlder: isOlder(lineage, found.first) };
}

function* traceVersion(lineage: Lineage, value: VersionValue): Inquiry<Trace | undefined> {
  const { line } = lineage.past;
  const { named, lower, upper, isKnown, isAhead } = line.position(value);
  // It names a release from before the tags.
  if (named.length === 0 && lower === undefined && !isAhead) return undefined;
  const around = (versions: readonly string[]): (string | undefined)[] =>
    versions.flatMap((version) => [version, line.before(version)]);
  const confirmation = (candidates: readonly string[]): Trace | undefined => {
    const first = candidates.find((version) => confirms(lineage, version));
    return first === undefined ? undefined : { first, isConfirmed: true };
  };
  const standsBelow = (): boolean => lineage.digest(lower).count(lineage.probe.wording) > 0;
  const isCleared = (): boolean => named.some((version) => lineage.has(version));

  yield* lineage.read(around(named.slice(0, 1)));
  if (named[0] !== undefined) yield* lineage.followRenamedFile(named[0]);
  const atOnce = confirmation(named.slice(0, 1));
  if (atOnce !== undefined) return atOnce;

  yield* lineage.read([...line.facts.main, ...around(named)]);
  const inSeries = lineage.has(lower) ? undefined : confirmation(named);
  if (inSeries !== undefined) return inSeries;
  const first = lineage.first();
  const looksWrong =
    standsBelow() ||
    (named.length === 0 ? !isKnown : !isCleared() && isAbsentFromOwnFile(lineage, first, named));
  const cameWithFile = !isCleared() && lineage.file(line.before(first)) === undefined;
  if (!looksWrong && !cameWithFile) return { first, subjectIsOlder: isOlder(lineage, first) };

  const found = yield* lineage.firstAnywhere();
  yield* lineage.read(around(named));
  const trace = { ...found, subjectIsOlder: isOlder(lineage, found.first), standsBelow: standsBelow() };
  const previous = line.before(found.first);
  const { datesSubject, annotation } = lineage.probe;
  if (lineage.has(lower))
    return {
      ...trace,
      subjectIsOlder: datesSubject && mayBeOlder(lineage, found.first),
      wasPlainText: hasPlainMention(lineage.digest(previous), value),
      misplacedTag: yield* ifMisplaced(lineage.past, lower),
      isOnlyDocumented: yield* isOnlyDocumented(lineage, lower),
    };
  const misplacedTag = isKnown ? undefined : yield* ifStates(lineage.past, upper, value);
  if (isCleared() || found.mayBeRenamed) return confirmation(named) ?? { ...trace, misplacedTag };
  const arrival = yield* arrivalOf(lineage, found.first, named);
  if (arrival === undefined) return { ...trace, misplacedTag, subjectIsOlder: datesSubject };
  return {
    ...trace,
    arrival,
    misplacedTag: misplacedTag ?? (yield* ifMisplaced(lineage.past, named.at(-1))),
    mayBeInherited: yield* mayBeInherited(lineage, annotation.subject, named[0] ?? previous),
  };
}

/** Whether a file gives a version in words or markup that is no annotation. */
function hasPlainMention(digest: Digest, { key }: VersionValue): boolean {
  return digest.count(FACTS.mention(key)) > digest.count(FACTS.value(key));
}

/** A parameter or an option is not declared, so any use of its name in its file counts. */
function mayBeOlder(lineage: Lineage, first: string | undefined): boolean {
  const { subject } = lineage.probe.annotation;
  if (subject.kind !== "term") return isOlder(lineage, first);
  return mayContain(lineage.digest(lineage.past.line.before(first)), subject, lineage.digestOrToday(first));
}

/** Whether a release is the first to have the annotation or, where that was written later, its subject. */
function confirms(lineage: Lineage, version: string): boolean {
  const { line } = lineage.past;
  const { annotation, datesSubject } = lineage.probe;
  const previous = line.before(version);
  if (lineage.has(previous) || isOlder(lineage, version)) return false;
  if (previous === undefined && line.followsGap(version)) return false;
  if (lineage.has(version)) return true;
  const then = lineage.digest(version);
  // Its value has been corrected since.
  const revalued = FACTS.revalued(annotation, lineage.probe.path);
  if (then.count(revalued) > 0 && lineage.digest(previous).count(revalued) === 0 && lineage.probe.isAlone)
    return true;
  return (
    datesSubject &&
    declares(then, annotation.subject) &&
    !mayContain(lineage.digest(previous), annotation.subject, then)
  );
}

/** Documents get copied to a maintenance branch without the code that they describe. */
function* isOnlyDocumented({ past, probe }: Lineage, version: string | undefined): Inquiry<boolean> {
  if (!probe.annotation.isInProse || probe.announced === undefined) return false;
  const word = FACTS.word(wordHash(probe.announced.name));
  return (
    !(yield* past.anywhere(version, word, { isCode: true })) &&
    (yield* past.anywhere(undefined, word, { isCode: true }))
  );
}

function isOlder(lineage: Lineage, version: string | undefined): boolean {
  const { annotation, datesSubject } = lineage.probe;
  return datesSubject && declares(lineage.digest(lineage.past.line.before(version)), annotation.subject);
}
