import type { Subject, Trace, VersionValue } from "../../../rule/annotations/model.js";
import type { Inquiry } from "./archive.js";
import type { Digest } from "./digest.js";
import { FACTS } from "./facts.js";
import { declares, mayBeElsewhere, mayContain } from "./find-subject.js";
import { Lineage } from "./lineage.js";
import type { Past } from "./past.js";
import type { Probe } from "./probe.js";
import { wordHash } from "./words.js";

/**
 * Finds out what the releases show of one annotation, reading as little as will do. Most are settled by two versions
 * of their file. The rest take its whole history, and only one that looks wrong takes whole trees.
 */
export function* traceAnnotation(past: Past, probe: Probe): Inquiry<Trace | undefined> {
  const { value } = probe.annotation;
  if (value.kind === "version") return yield* traceVersion(past, probe, value);
  const lineage = new Lineage(past, probe);
  yield* lineage.read([past.line.before(undefined)]);
  if (!probe.isIn(lineage.digest(past.line.before(undefined)))) {
    if (lineage.file(past.line.before(undefined)) !== undefined && !probe.datesSubject) return {};
  }
  const { first, mayBeRenamed } = yield* lineage.firstAnywhere();
  return { first, mayBeRenamed, subjectIsOlder: isOlder(probe, lineage.digest(past.line.before(first))) };
}

function* traceVersion(past: Past, probe: Probe, value: VersionValue): Inquiry<Trace | undefined> {
  const { line } = past;
  const { named, lower, isKnown, isAhead } = line.position(value);
  // It names a release that has no tag, or one from before the tags.
  if (named.length === 0 && lower === undefined && !isAhead) return undefined;
  const lineage = new Lineage(past, probe);
  const confirms = (version: string): boolean => {
    const previous = line.before(version);
    const [then, before] = [lineage.digest(version), lineage.digest(previous)];
    if (previous === undefined && line.followsGap(version)) return false;
    if (probe.isIn(before) || isOlder(probe, before)) return false;
    const { subject } = probe.annotation;
    return (
      probe.isIn(then) ||
      (probe.datesSubject && declares(then, subject) && !mayContain(before, subject, then))
    );
  };

  const [opening] = named;
  if (opening !== undefined) {
    yield* lineage.read([opening, line.before(opening)]);
    if (confirms(opening)) return { first: opening, isConfirmed: true };
  }
  yield* lineage.read([...line.facts.main, ...named, ...named.map((version) => line.before(version))]);
  const isBelow = (): boolean => lineage.digest(lower).count(probe.wording) > 0;
  const confirmed = named.find((version) =>
    !line.isMain(version) || !isBelow() ? confirms(version) : false,
  );
  if (confirmed !== undefined && !probe.isIn(lineage.digest(lower)))
    return { first: confirmed, isConfirmed: true };

  const first = lineage.first();
  const settled = { first, subjectIsOlder: isOlder(probe, lineage.digest(line.before(first))) };
  const isCleared = named.some((version) => probe.isIn(lineage.digest(version)));
  const couldAccuse =
    isBelow() ||
    (named.length === 0 ? !isKnown : !isCleared && mayHaveArrived(probe, lineage, first, named, past));
  const cameWithFile = !isCleared && lineage.file(line.before(first)) === undefined;
  if (!couldAccuse && !cameWithFile) return settled;

  const moved = yield* lineage.firstAnywhere();
  const trace = {
    ...moved,
    subjectIsOlder: isOlder(probe, lineage.digest(line.before(moved.first))),
    standsBelow: isBelow(),
  };
  yield* lineage.read([...named, ...named.map((version) => line.before(version))]);
  if (moved.first !== undefined && named.includes(moved.first))
    return { ...trace, isConfirmed: confirms(moved.first) };
  if (trace.standsBelow || moved.mayBeRenamed || named.some((version) => probe.isIn(lineage.digest(version))))
    return trace;
  if (moved.first !== undefined && probe.isIn(lineage.digest(lower))) return trace;
  return { ...trace, arrival: yield* arrivalOf(past, probe, lineage, moved.first, named) };
}

function isOlder({ annotation, datesSubject }: Probe, before: Digest): boolean {
  return datesSubject && declares(before, annotation.subject);
}

function announcedBy(probe: Probe): Subject | undefined {
  return probe.datesSubject ? probe.annotation.subject : probe.announced;
}

/** Whether the annotation's own file lacks what it announces, both where it says and just before it came. */
function mayHaveArrived(
  probe: Probe,
  lineage: Lineage,
  first: string | undefined,
  named: readonly string[],
  { line }: Past,
): boolean {
  const subject = announcedBy(probe);
  if (subject === undefined) return false;
  const later = first === undefined ? probe.today() : lineage.digest(first);
  return [...named, line.before(first)].every(
    (version) => !mayContain(lineage.digest(version), subject, later),
  );
}

function* arrivalOf(
  past: Past,
  probe: Probe,
  lineage: Lineage,
  first: string | undefined,
  named: readonly string[],
): Inquiry<Subject | undefined> {
  const subject = announcedBy(probe);
  const previous = past.line.before(first);
  if (subject === undefined || previous === undefined || !mayHaveArrived(probe, lineage, first, named, past))
    return undefined;
  for (const version of new Set([previous, named.at(-1) ?? previous])) {
    if (yield* mayBeElsewhere(past, probe, subject, version, lineage.file(version))) return undefined;
  }
  // A remark may quote anything, so the name must also have come into some other file.
  if (subject === probe.announced)
    return (yield* past.anywhere(
      first,
      FACTS.word(wordHash(subject.name)),
      undefined,
      lineage.file(first)?.path ?? probe.path,
    ))
      ? subject
      : undefined;
  // A new type may copy its members, annotations and all, from the one that it replaces.
  const isNewScope = subject.scope !== "" && lineage.digest(previous).count(FACTS.code(subject.scope)) === 0;
  const isCopied =
    isNewScope && (yield* past.anywhere(previous, FACTS.namesake(probe.annotation), probe.path));
  return isCopied ? undefined : subject;
}
