import type { History } from "../../history/history.js";
import { Outline } from "../../outline/outline.js";
import { parsedSubjectOf } from "../../outline/parsers/parsed-subject.js";
import { judgeAnnotations } from "../../rule/annotations/judge-annotation.js";
import type { Annotation, AnnotationVerdict, Reason } from "../../rule/annotations/model.js";
import { ReleaseIndex } from "../../rule/annotations/release-index.js";
import type { Subject } from "../../rule/annotations/statement.js";
import { groupBy } from "../../collections/group-by.js";
import type { AuditScope } from "../claim-query.js";
import { ParsedVersions } from "./parsed-versions.js";
import { Parsers } from "./parsers.js";
import type { FoundAnnotation } from "./to-annotations.js";
import { subjectKey } from "./trace/marks.js";
import { traceAnnotations, type FoundFiles, type Tracing } from "./trace/trace-annotations.js";

/** The others are about the number or the tags, whatever the subject is. */
const ABOUT_SUBJECT = new Set<Reason["why"] | undefined>(["older subject", "later subject", "written later"]);

/**
 * Traces annotations with the line reader, which is ten times faster than a parser. A parser then checks the subjects of
 * those that were not proven. A file that was misread, today or in a deciding release, is traced again by its parser.
 */
export async function traceWithParsers(
  tracing: Tracing,
  files: FoundFiles,
  asked: readonly Annotation[],
): ReturnType<typeof traceAnnotations> {
  const { location, history, timeline, scope } = tracing.query;
  const traced = await traceAnnotations(tracing, files, asked);
  const parsers = new Parsers(location);
  const paths = new Map([...files].flatMap(([path, inFile]) => inFile.map(({ at }) => [at, path] as const)));
  const doubtful = judgeAnnotations({ ...tracing.settings, ...traced }, timeline).flatMap((verdict) => {
    const path = paths.get(verdict.annotation.at)!;
    return (isInDoubt(verdict) || isNamed(verdict, scope)) && parsers.covers(path)
      ? { ...verdict, path }
      : [];
  });

  const corrected = new Map<string, FoundAnnotation[]>();
  const misread = new Set<string>();
  for (const [path, verdicts] of groupBy(doubtful.map((one) => [one.path, one]))) {
    await parsers.load([path]);
    const inFile = withParsedSubjects(path, files.get(path) ?? [], parsers);
    if (inFile === undefined) continue;
    corrected.set(path, inFile);
    const subjects = new Map(inFile.map(({ at, subject }) => [at, subject]));
    if (verdicts.some(({ annotation }) => !isSame(annotation.subject, subjects.get(annotation.at)!)))
      misread.add(path);
  }
  const open = doubtful.filter((one) => isInDoubt(one) && corrected.has(one.path) && !misread.has(one.path));
  for (const path of history ? await misreadBefore(history, parsers, open) : []) misread.add(path);
  if (misread.size === 0) return traced;

  const own = new Parsers(location);
  await own.load(misread);
  const again = new Map([...corrected].filter(([path]) => misread.has(path)));
  const places = new Set(asked.map(({ at }) => at));
  const { all, others = [] } = await traceAnnotations(
    { ...tracing, parsers: own },
    again,
    [...again.values()].flat().filter(({ at }) => places.has(at)),
  );
  const retraced = new Map(all.map((one) => [one.at, one]));
  // An annotation must not count twice towards a convention.
  const placeOf = ({ at }: Annotation): string => `${at.start} ${at.source.path}`;
  const known = new Set([...asked, ...(traced.others ?? [])].map(placeOf));
  return {
    all: traced.all.map((one) => retraced.get(one.at) ?? one),
    others: [...(traced.others ?? []), ...others.filter((one) => !known.has(placeOf(one)))],
  };
}

function isInDoubt({ problem, reason }: AnnotationVerdict): boolean {
  return problem !== undefined || ABOUT_SUBJECT.has(reason?.why);
}

function isNamed({ status }: AnnotationVerdict, scope: AuditScope | undefined): boolean {
  return scope?.names === "all" || scope?.names === status;
}

function isSame(left: Subject, right: Subject): boolean {
  return left.kind === right.kind && subjectKey(left) === subjectKey(right);
}

/** Returns undefined for a file that does not parse. */
function withParsedSubjects(
  path: string,
  annotations: readonly FoundAnnotation[],
  parsers: Parsers,
): FoundAnnotation[] | undefined {
  const text = annotations[0]?.at.source.text ?? "";
  const declarations = parsers.parse(path, text);
  if (declarations === undefined) return undefined;
  const outline = new Outline(path, text);
  return annotations.map((one) => {
    // A configured token that is no style's value says nothing of a declaration.
    const isBare = one.placeholder !== undefined && one.subject.kind === "place" && one.subject.name === "";
    const subject = isBare ? undefined : parsedSubjectOf(outline, declarations, one.at.start);
    return subject === undefined ? one : { ...one, subject };
  });
}

/** The files in which a parser finds a subject in a deciding release where the line reader did not. */
async function misreadBefore(
  history: History,
  parsers: Parsers,
  verdicts: readonly (AnnotationVerdict & { readonly path: string })[],
): Promise<string[]> {
  const index = ReleaseIndex.of(history.timeline);
  const checks = verdicts.flatMap(({ path, annotation: { subject, trace, value } }) => {
    const presence = trace?.subject;
    if (presence === undefined || subject.kind !== "declaration") return [];
    const { lacking } = index.date(presence);
    const named = value.kind === "version" ? index.position(value).named.at(-1) : undefined;
    return [lacking, named].flatMap((release) =>
      release && presence(release) === "lacks" ? { path, release, subject } : [],
    );
  });
  const versions = new ParsedVersions(
    history,
    parsers,
    (declarations) => new Map(declarations.map((one) => [subjectKey(one), one.isExported])),
  );
  await versions.read(checks);
  return checks.flatMap((check) => {
    const isExported = versions.at(check)?.get(subjectKey(check.subject));
    return isExported !== undefined && (isExported || !check.subject.isExported) ? check.path : [];
  });
}
