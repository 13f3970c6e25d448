import type { History } from "../../../history/history.js";
import { judgeNumber } from "../../../rule/annotations/judge-number.js";
import type { Annotation } from "../../../rule/annotations/model.js";
import { numbered, type Judgement } from "../../../rule/annotations/numbered.js";
import { ReleaseIndex } from "../../../rule/annotations/release-index.js";
import type { Release } from "../../../rule/timeline.js";
import { readPasts, type FilePast } from "./file-past.js";
import { findIntroductions } from "./find-introductions.js";
import { findMentions } from "./find-mentions.js";
import { findReplaced } from "./find-replaced.js";
import { followMoves } from "./follow-moves.js";
import { AnnotationLineage } from "./lineage.js";
import type { MarkReader } from "./marks.js";
import type { Probe } from "./probe.js";
import { suspectOf } from "./suspect.js";
import type { Newcomer } from "./turnover.js";

/**
 * Adds to each annotation what the releases show of it. Most are settled by the old versions of their own file. Only
 * one that looks wrong is looked for in other files, and each costlier search is made only for those that still do.
 */
export async function traceNumbers(
  history: History,
  reader: MarkReader,
  probes: ReadonlyMap<Annotation, Probe>,
  baseline: Release | undefined,
): Promise<Map<Annotation, Annotation>> {
  const index = ReleaseIndex.of(history.timeline);
  const releases = releasesToRead(index, [...probes.keys()], baseline);
  const own = new Set([...index.line, ...index.previews, baseline]);
  const read = (some: Iterable<Probe>, isOwn: boolean): Promise<Map<string, FilePast>> => {
    const chosen = releases.filter((release) => own.has(release) === isOwn);
    return readPasts(history, reader, [...some], releases, () => chosen);
  };
  const { versions } = index.timeline;
  const pasts = await read(probes.values(), true);
  const lineages = new Map(
    Array.from(probes, ([annotation, probe]) => [
      annotation,
      new AnnotationLineage(annotation, probe, pasts.get(probe.path)!, versions),
    ]),
  );

  // Other lines matter only to an annotation that names one, and that this line does not prove.
  const namesOtherLine = ({ value }: Annotation): boolean =>
    value.kind === "version" && index.position(value).named.some((release) => !own.has(release));
  const open = [...lineages.values()].filter(
    (lineage) => namesOtherLine(lineage.annotation) && judged(lineage, index).status !== "proven",
  );
  const otherPasts = await read(
    open.map(({ probe }) => probe),
    false,
  );
  for (const { annotation, probe } of open) {
    const [onLine, elsewhere] = [pasts.get(probe.path)!, otherPasts.get(probe.path)!];
    const past: FilePast = (release) => (own.has(release) ? onLine : elsewhere)(release);
    lineages.set(annotation, new AnnotationLineage(annotation, probe, past, versions));
  }
  await followMoves(history, reader, [...lineages.values()], releases, (lineage) =>
    newcomerOf(lineage, index),
  );

  let suspects = [...lineages.values()].flatMap(
    (lineage) =>
      (lineage.clues.isInNewFile !== undefined &&
        looksTooEarly(lineage, index) &&
        suspectOf(lineage, index)) ||
      [],
  );
  await findReplaced(history, suspects);
  suspects = suspects.filter(({ lineage }) => looksTooEarly(lineage, index));
  // Git walks the commits while the files are searched.
  await Promise.all([findIntroductions(history, reader, suspects), findMentions(history, reader, suspects)]);
  return new Map([...lineages].map(([annotation, { traced }]) => [annotation, traced]));
}

/** Of the old prereleases, only one that is named counts, along with the release before it. */
function releasesToRead(
  index: ReleaseIndex,
  annotations: readonly Annotation[],
  baseline: Release | undefined,
): Release[] {
  const { readable, versions } = index.timeline;
  const named = new Set(
    annotations.flatMap(({ value }) => (value.kind === "version" ? index.position(value).named : [])),
  );
  return readable.filter(
    (release, at) =>
      versions.isStable(release.version) ||
      index.previews.includes(release) ||
      release === baseline ||
      named.has(release) ||
      (named.has(readable[at + 1]!) && !versions.isStable(readable[at + 1]!.version)),
  );
}

function judged({ traced }: AnnotationLineage, index: ReleaseIndex): Judgement {
  const facts = numbered(traced, index);
  return facts ? judgeNumber(facts) : { status: "unjudged" };
}

function looksTooEarly(lineage: AnnotationLineage, index: ReleaseIndex): boolean {
  const { status, problem } = judged(lineage, index);
  return status === "wrong" && /not-in-release|never-released|not-next/.test(problem?.kind ?? "");
}

/** Returns undefined where no other file could change the verdict. */
function newcomerOf(lineage: AnnotationLineage, index: ReleaseIndex): Newcomer | undefined {
  const facts = numbered(lineage.traced, index);
  const { lacking, first } = facts?.origin ?? {};
  if (facts === undefined || lacking === undefined) return undefined;
  const { status, problem } = judgeNumber(facts);
  const { named, trace } = facts;
  const claimsEarlier = named.some(
    ({ version }) => index.timeline.versions.compare(version, lacking.version) <= 0,
  );
  // A gap after a backport is the main line's plain history.
  const isBackported = named.some(
    (release) => !index.line.includes(release) && trace.annotation(release) === "carries",
  );
  const isSuspect =
    status === "wrong" ||
    (status === "unjudged" && !isBackported && (claimsEarlier || problem !== undefined));
  return isSuspect || (first !== undefined && !lineage.hasFile(lacking))
    ? { lineage, lacking, first, isSuspect }
    : undefined;
}
