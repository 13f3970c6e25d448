import type { History } from "../../../history/history.js";
import { declaredOn } from "../../../outline/subject.js";
import { ReleaseIndex } from "../../../rule/annotations/release-index.js";
import type { Subject, Value } from "../../../rule/annotations/statement.js";
import { additionOf, type Addition } from "../../../rule/missing/judge-missing.js";
import type { DeclarationPast, FormerForm } from "../../../rule/missing/model.js";
import type { Presence } from "../../../rule/presence.js";
import type { Release } from "../../../rule/timeline.js";
import { ParsedVersions, type FileInRelease } from "../parsed-versions.js";
import type { Parsers } from "../parsers.js";
import { presenceOf, readPasts } from "../trace/file-past.js";
import { followMoves } from "../trace/follow-moves.js";
import { Lineage } from "../trace/lineage.js";
import type { MarkReader } from "../trace/marks.js";
import { subjectProbe, type Probe } from "../trace/probe.js";
import { valuesOn } from "./candidates.js";
import type { CodeFile, DeclarationInFile } from "./code-files.js";
import { digestOf, formIn, isSameModule, type Digest } from "./former-forms.js";
import { identityOf } from "./identity.js";
import { lookElsewhere } from "./look-elsewhere.js";
import type { Relatives } from "./relatives.js";

export interface MissingSearch {
  readonly history: History;
  readonly reader: MarkReader;
  readonly parsers: Parsers;
  readonly relatives: Relatives;
  readonly baselines: readonly Release[];
}

export interface TracedDeclaration extends DeclarationInFile, DeclarationPast {
  readonly outerValues: readonly Value[];
}

/** A declaration that may yet be a finding. Each step adds to what is known of it. */
interface OpenCase extends TracedDeclaration {
  readonly lineage: Lineage;
  readonly type: DeclarationInFile | undefined;
  formerly?: FormerForm | undefined;
  mayBeOlder?: boolean;
}

/**
 * Adds what the releases show to the declarations that seem new, and drops the others. Old files are scanned as text,
 * and each costlier step is taken only for the declarations that the rule would still report.
 */
export async function traceMissing(
  search: MissingSearch,
  candidates: readonly DeclarationInFile[],
): Promise<TracedDeclaration[]> {
  const { history, parsers, relatives, baselines } = search;
  const index = ReleaseIndex.of(history.timeline);
  const versions = new ParsedVersions(history, parsers, digestOf);
  let cases: OpenCase[] = [];
  for (const [candidate, lineage] of await scan(search, candidates)) {
    const scanned = presenceIn(lineage);
    if (index.date(scanned).lacking === undefined) continue;
    const type = await relatives.ownerOf(candidate);
    // A member is no more public than its type.
    if (type !== undefined && (!type.declaration.isPublic || type.declaration.isDeprecated)) continue;
    const { file } = candidate;
    const typeIn = (release: Release): string =>
      type === undefined || type.file === file ? lineage.pathIn(release) : type.file.path;
    const hasTypeFile: Presence = (release) =>
      type?.file !== file || lineage.hasFile(release) ? "unreadable" : "lacks";
    cases.push({
      ...candidate,
      lineage,
      type,
      outerValues: valuesOn(type?.file ?? file, type?.declaration),
      presence: parsedPresence(versions, candidate, (release) => lineage.pathIn(release), scanned),
      owner: type && parsedPresence(versions, type, typeIn, hasTypeFile),
    });
  }
  const additions = new Map<OpenCase, Addition>();
  const narrow = (): void => {
    cases = cases.filter((one) => {
      const addition = additionOf(one, index, baselines);
      return addition !== undefined && additions.set(one, addition);
    });
  };
  const deciding = (one: OpenCase): FileInRelease[] => {
    const { lacking, first } = additions.get(one)!;
    const own = [lacking, first ?? []].flat().map((release) => fileIn(one, release));
    return one.type?.file === one.file || !one.type
      ? own
      : [...own, { path: one.type.file.path, release: lacking }];
  };

  narrow();
  await versions.read(cases.flatMap(deciding));
  const misread = cases.filter((one) => {
    const { lacking, first } = index.date(one.presence);
    return lacking !== additions.get(one)?.lacking || first !== additions.get(one)?.first;
  });
  await versions.read(
    misread.flatMap((one) => releasesToRead(index, baselines).map((release) => fileIn(one, release))),
  );
  narrow();
  await versions.read(cases.flatMap(deciding));
  narrow();

  const today = new Map<CodeFile, Digest>();
  for (const one of cases) {
    const { file, lineage, type } = one;
    const { lacking, first } = additions.get(one)!;
    if (!today.has(file)) today.set(file, digestOf(file.declarations, ""));
    const before = versions.at(fileIn(one, lacking));
    const after = first ? versions.at(fileIn(one, first)) : today.get(file);
    one.mayBeOlder = after === undefined || (before === undefined && lineage.hasFile(lacking));
    if (!isSameModule(lineage.pathIn(first), file.path)) one.formerly = "moved";
    else if (type && type.file !== file && !versions.at({ path: type.file.path, release: lacking }))
      one.formerly = "implicit";
    else one.formerly = before && formIn(one, before, after);
    if (one.formerly === undefined && (await relatives.isShared(one, type))) one.formerly = "inherited";
  }
  narrow();
  const newcomers = cases.map((one) => ({ ...additions.get(one)!, ...one, isSuspect: true }));
  const elsewhere = await lookElsewhere(history, search.reader, newcomers);
  return cases.map((one) => ({ ...one, ...elsewhere.get(one.lineage) }));
}

function fileIn({ lineage }: OpenCase, release: Release): FileInRelease {
  return { path: lineage.pathIn(release), release };
}

function presenceIn({ trace }: Lineage): Presence {
  return trace.subject ?? (() => "unreadable");
}

/** The parser has the last word on the versions that it has read. */
function parsedPresence(
  versions: ParsedVersions<Digest>,
  { declaration }: DeclarationInFile,
  pathIn: (release: Release) => string,
  scanned: Presence,
): Presence {
  const identity = identityOf(declaration);
  return (release) => {
    const parsed = versions.at({ path: pathIn(release), release });
    if (parsed === undefined) return scanned(release);
    return parsed.byIdentity.get(identity)?.isPublic ? "carries" : "lacks";
  };
}

function releasesToRead(index: ReleaseIndex, baselines: readonly Release[]): Release[] {
  const { timeline, previews } = index;
  const wanted = new Set([...timeline.stableLine, ...previews, ...baselines]);
  return timeline.readable.filter((release) => wanted.has(release));
}

/** As the line reader names it, since that reads the old files. */
function subjectOf({ file, declaration }: DeclarationInFile): Subject {
  const { kind, name, scope, signature, line } = declaration;
  if (kind === "plugin") return { kind: "file", name, scope };
  const read = declaredOn(file.outline, line - 1);
  const subject = read.kind === "declaration" && read.name === name ? read : { name, scope, signature };
  return { ...subject, kind: kind === "option" ? "key" : "declaration" };
}

/** Reads the baselines, and for what those lack, the other releases and the files that theirs were moved from. */
async function scan(
  { history, reader, baselines }: MissingSearch,
  candidates: readonly DeclarationInFile[],
): Promise<Map<DeclarationInFile, Lineage>> {
  const index = ReleaseIndex.of(history.timeline);
  const all = candidates.map((one): [DeclarationInFile, Probe] => [
    one,
    subjectProbe(one.file.path, subjectOf(one)),
  ]);
  const probesOf = (some: typeof all): Probe[] => some.map(([, probe]) => probe);
  const early = baselines.length > 0 ? await readPasts(history, reader, probesOf(all), baselines) : undefined;
  const open = all.filter(([, { path, mark }]) =>
    baselines.every((release) => presenceOf(early!.get(path)!, mark.subject)(release) !== "carries"),
  );
  if (open.length === 0) return new Map();

  const releases = releasesToRead(index, baselines);
  const pasts = await readPasts(history, reader, probesOf(open), releases);
  const lineages = new Map(
    open.map(([one, probe]) => [one, new Lineage(probe, pasts.get(probe.path)!, index.timeline.versions)]),
  );
  await followMoves(history, reader, [...lineages.values()], releases, (lineage) => {
    const { lacking, first } = index.date(presenceIn(lineage));
    return lacking && !lineage.hasFile(lacking) ? { lineage, lacking, first, isSuspect: false } : undefined;
  });
  return lineages;
}
