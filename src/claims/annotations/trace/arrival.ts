import type { Subject, Value } from "../../../rule/annotations/statement.js";
import { compareNumbers, type Numbers } from "../../../rule/annotations/numbers.js";
import type { ReleaseLine } from "../../../rule/annotations/release-line.js";
import type { Inquiry } from "./archive.js";
import { FACTS } from "./facts.js";
import { mayBeElsewhere, mayContain } from "./find-subject.js";
import type { Lineage } from "./lineage.js";
import { isCapitalised } from "./members.js";
import { wordHash } from "./words.js";

/** A release that gains annotations for this many earlier ones is having its history written up. */
const BACKFILLED_VALUES = 5;
/** New files with this many annotations for earlier releases were made from older code, or came from another project. */
const IMPORTED_ANNOTATIONS = 4;
const CONSTRUCTOR = /^(?:constructor|__construct|__init__|initialize)$/;

/** Whether an annotation's own file lacks what it announces, both where it says and just before it came. */
export function isAbsentFromOwnFile(
  lineage: Lineage,
  first: string | undefined,
  named: readonly string[],
): boolean {
  const { announced } = lineage.probe;
  const lacks = (version: string | undefined): boolean =>
    announced !== undefined && !mayContain(lineage.digest(version), announced, lineage.digestOrToday(first));
  return [...named, lineage.past.line.before(first)].every(lacks);
}

/** What an annotation announces, if that certainly came with it, in `first`, and was not there under another name. */
export function* arrivalOf(
  lineage: Lineage,
  first: string | undefined,
  named: readonly string[],
): Inquiry<Subject | undefined> {
  const { past, probe } = lineage;
  const { announced, path } = probe;
  const previous = past.line.before(first);
  if (announced === undefined || previous === undefined || !isAbsentFromOwnFile(lineage, first, named))
    return undefined;
  const claimed = named.at(-1) ?? previous;
  if (
    replacesMember(lineage, announced, first, claimed) ||
    (yield* isRetrospective(lineage, first, previous))
  )
    return undefined;
  if (
    mayBeImplicit(announced) &&
    (yield* past.anywhere(claimed, FACTS.code(announced.scope), { like: path }))
  )
    return undefined;
  for (const version of new Set([previous, claimed]))
    if (yield* mayBeElsewhere(past, path, announced, version, lineage.file(version))) return undefined;

  if (!probe.datesSubject) {
    // A remark may quote anything, so the name must also have come into some other file.
    const word = FACTS.word(wordHash(announced.name));
    return (yield* past.anywhere(first, word, { except: lineage.file(first)?.path ?? path }))
      ? announced
      : undefined;
  }
  // A new type may copy its members, annotations and all, from the one that it replaces.
  const isNewScope =
    announced.scope !== "" && lineage.digest(previous).count(FACTS.code(announced.scope)) === 0;
  const isCopied =
    isNewScope && (yield* past.anywhere(previous, FACTS.namesake(probe.annotation), { like: path }));
  return isCopied ? undefined : announced;
}

/** Many languages do not mark an override, and a base type may itself have inherited the member, or only call it. */
export function* mayBeInherited(
  lineage: Lineage,
  { name, bases = [] }: Subject,
  version: string | undefined,
): Inquiry<boolean> {
  const { past, probe } = lineage;
  const among = { like: probe.path, except: lineage.file(version)?.path };
  return bases.length > 0 && (yield* past.anywhere(version, FACTS.code(name), among));
}

/** A type can be constructed before its constructor is written out. */
function mayBeImplicit({ name, scope, signature }: Subject): boolean {
  return scope !== "" && (CONSTRUCTOR.test(name) || name === scope) && !signature;
}

/** Whether something in the same scope, and as old as the annotation says, went as its subject came. */
function replacesMember(
  lineage: Lineage,
  { name, scope }: Subject,
  first: string | undefined,
  claimed: string,
): boolean {
  const kept = new Set(lineage.digestOrToday(first).members);
  const oldEnough = new Set(lineage.digest(claimed).members);
  return lineage
    .digest(lineage.past.line.before(first))
    .members.some(
      (member) =>
        member.scope === scope &&
        member.isCapitalised === isCapitalised(name) &&
        !kept.has(member) &&
        oldEnough.has(member),
    );
}

/** Whether its old number was looked up on purpose, for something that the code has since come to call otherwise. */
function* isRetrospective(lineage: Lineage, first: string | undefined, previous: string): Inquiry<boolean> {
  const { past } = lineage;
  const lastMinor = past.line.numbers(previous).slice(0, 2);
  const age = (key: string, release: Numbers): number =>
    /^[\d.]+$/.test(key) ? compareNumbers(release, key.split(".").map(Number)) : -1;
  const isOld = (key: string): boolean => age(key, past.line.numbers(previous)) >= 0;
  const { newValues, inNewFiles } = yield* past.departures(first);
  if ([...newValues].filter(isOld).length >= BACKFILLED_VALUES) return true;
  if (lineage.file(previous) !== undefined) return false;

  // A plugin that is renamed, or a member that is moved to a new type, keeps the number that it had.
  const { path, annotation } = lineage.probe;
  const { subject, value } = annotation;
  const { key } = value;
  const isMember = subject.scope !== "" && (!isCapitalised(subject.name) || subject.name === subject.scope);
  if (age(key, lastMinor) > 0 && (subject.kind === "file" || isMember)) return true;

  // A number from an earlier major that nothing could have been copied from is likely the code's former project's.
  const isAncient =
    age(key, lastMinor.slice(0, 1)) > 0 &&
    past.line.facts.main.some((version) => age(key, past.line.numbers(version)) === 0);
  if (isAncient && !(yield* past.anywhere(previous, FACTS.value(key), { like: path }))) return true;

  // Many that name the last minor are only guesses that it overtook, and a copy says nothing of its own.
  const old = inNewFiles.filter((mark) => isOld(mark.value));
  const isStale =
    old.some((mark) => age(mark.value, lastMinor) > 0) || namesLongGonePatch(value, previous, past.line);
  if (old.length < IMPORTED_ANNOTATIONS || !isStale) return false;
  let imported = 0;
  for (const { namesake } of old) {
    if (!(yield* past.anywhere(previous, namesake, { like: path }))) imported++;
    if (imported === IMPORTED_ANNOTATIONS) return true;
  }
  return false;
}

/** `0.1.0` is no guess at the next release once 0.1.2 is out, though `0.1` may be. */
function namesLongGonePatch(value: Value, previous: string, line: ReleaseLine): boolean {
  const earlier = line.before(previous);
  if (value.kind !== "version" || value.numbers.length < 3 || earlier === undefined) return false;
  return compareNumbers(value.numbers, line.numbers(earlier)) < 0;
}
