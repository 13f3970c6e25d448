import type { History } from "../../../history/history.js";
import { judgeNumber } from "../../../rule/annotations/judge-number.js";
import type { Annotation } from "../../../rule/annotations/model.js";
import { numbered } from "../../../rule/annotations/numbered.js";
import { ReleaseIndex } from "../../../rule/annotations/release-index.js";
import type { Release } from "../../../rule/timeline.js";
import { readPasts } from "./file-past.js";
import { findIntroductions } from "./find-introductions.js";
import { findMentions } from "./find-mentions.js";
import { findReplaced } from "./find-replaced.js";
import { followMoves } from "./follow-moves.js";
import { AnnotationLineage } from "./lineage.js";
import type { MarkReader } from "./marks.js";
import type { Probe } from "./probe.js";
import { suspectOf, type Suspect } from "./suspect.js";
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
  const pasts = await readPasts(history, reader, [...probes.values()], releases);
  const lineages = [...probes].map(
    ([annotation, probe]) =>
      new AnnotationLineage(annotation, probe, pasts.get(probe.path)!, index.timeline.versions),
  );
  await followMoves(history, reader, lineages, releases, (lineage) => newcomerOf(lineage, index));

  let suspects = lineages.flatMap(
    (lineage) => (looksTooEarly(lineage, index) && suspectOf(lineage, index)) || [],
  );
  for (const search of [
    (some: Suspect[]) => findReplaced(history, some),
    (some: Suspect[]) => findIntroductions(history, reader, some),
    (some: Suspect[]) => findMentions(history, reader, some),
  ]) {
    if (suspects.length > 0) await search(suspects);
    suspects = suspects.filter(({ lineage }) => looksTooEarly(lineage, index));
  }
  return new Map(lineages.map((lineage) => [lineage.annotation, lineage.traced]));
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

function looksTooEarly({ traced }: AnnotationLineage, index: ReleaseIndex): boolean {
  const facts = numbered(traced, index);
  const { status, problem } = facts ? judgeNumber(facts) : {};
  return status === "wrong" && /not-in-release|never-released|not-next/.test(problem?.kind ?? "");
}

/** Returns undefined where no other file could change the verdict. */
function newcomerOf(lineage: AnnotationLineage, index: ReleaseIndex): Newcomer | undefined {
  const facts = numbered(lineage.traced, index);
  const { lacking, first } = facts?.origin ?? {};
  if (facts === undefined || lacking === undefined) return undefined;
  const { status, problem } = judgeNumber(facts);
  const claimsEarlier = facts.named.some(
    ({ version }) => index.timeline.versions.compare(version, lacking.version) <= 0,
  );
  const isSuspect = status === "wrong" || (status === "unjudged" && (claimsEarlier || problem !== undefined));
  return isSuspect || (first !== undefined && !lineage.hasFile(lacking))
    ? { lineage, lacking, first, isSuspect }
    : undefined;
}
