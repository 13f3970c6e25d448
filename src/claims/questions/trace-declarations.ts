import type { History } from "../../history/history.js";
import { ReleaseIndex } from "../../rule/annotations/release-index.js";
import type { Presence } from "../../rule/presence.js";
import type { Dialect } from "../annotations/dialect.js";
import { readPasts } from "../annotations/trace/file-past.js";
import { followMoves } from "../annotations/trace/follow-moves.js";
import { Lineage } from "../annotations/trace/lineage.js";
import { MarkReader } from "../annotations/trace/marks.js";
import { subjectProbe } from "../annotations/trace/probe.js";
import type { NamedDeclaration } from "./find-declarations.js";

/** Which releases have each declaration. It is followed through moves as the subject of an annotation is. */
export async function traceDeclarations(
  history: History,
  dialect: Dialect,
  all: readonly NamedDeclaration[],
): Promise<Presence[]> {
  const index = ReleaseIndex.of(history.timeline);
  const { readable, versions } = index.timeline;
  const releases = readable.filter(
    (release) => versions.isStable(release.version) || index.previews.includes(release),
  );
  const reader = new MarkReader(dialect);
  const probes = all.map(({ path, subject }) => subjectProbe(path, subject));
  const pasts = await readPasts(history, reader, probes, releases);
  const lineages = probes.map((probe) => new Lineage(probe, pasts.get(probe.path)!, versions));
  const presenceOf = ({ trace }: Lineage): Presence => trace.subject ?? (() => "unreadable");
  await followMoves(history, reader, lineages, releases, (lineage) => {
    const { first, lacking } = index.date(presenceOf(lineage));
    return lacking && { lineage, lacking, first, isSuspect: true };
  });
  return lineages.map(presenceOf);
}
