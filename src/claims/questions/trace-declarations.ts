import type { History } from "../../history/history.js";
import { ON_DISK } from "../../history/read-files.js";
import { ReleaseIndex } from "../../rule/annotations/release-index.js";
import type { Presence } from "../../rule/presence.js";
import type { Dialect } from "../annotations/dialect.js";
import { LARGEST_FILE } from "../annotations/skipped-files.js";
import { readPasts } from "../annotations/trace/file-past.js";
import { followMoves } from "../annotations/trace/follow-moves.js";
import { Lineage } from "../annotations/trace/lineage.js";
import { markOf, MarkReader, subjectKey } from "../annotations/trace/marks.js";
import { subjectProbe } from "../annotations/trace/probe.js";
import type { NamedDeclaration } from "./find-declarations.js";
import { traceTextIn } from "./trace-text.js";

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
  const probes = all.map(({ path, subject, file }) => {
    // Its annotation shows where it was moved from, though the type around it has another name.
    const own = reader.read(file, ON_DISK).bySubject.get(subjectKey(subject));
    const added = own?.find(({ role }) => role === "added");
    return { ...subjectProbe(path, subject), ...(added && { mark: markOf({ ...added, subject }) }) };
  });
  const pasts = await readPasts(history, reader, probes, releases);
  const lineages = probes.map((probe) => new Lineage(probe, pasts.get(probe.path)!, versions));
  const presenceOf = ({ trace }: Lineage): Presence => trace.subject ?? (() => "unreadable");
  await followMoves(history, reader, lineages, releases, (lineage) => {
    const { first, lacking } = index.date(presenceOf(lineage));
    return lacking && { lineage, lacking, first, isSuspect: true };
  });
  const presences: Presence[] = [];
  for (const [at, lineage] of lineages.entries())
    presences.push((await traceParsed(history, all[at]!)) ?? presenceOf(lineage));
  return presences;
}

/** For what only a parser takes for a declaration, such as a re-export. */
async function traceParsed(
  history: History,
  { path, parsed }: NamedDeclaration,
): Promise<Presence | undefined> {
  if (parsed === undefined) return undefined;
  const survey = await history.survey([path], {
    maxBytes: LARGEST_FILE,
    read: (bytes) => parsed.isIn(bytes.toString()),
  });
  const mentioned = await traceTextIn(history, path, parsed.name);
  const seenIn = survey(path);
  return (release) => {
    const seen = seenIn(release);
    if (typeof seen === "boolean") return seen ? "carries" : "lacks";
    // The file may have had another name, and the word alone proves nothing.
    return mentioned(release) === "lacks" ? "lacks" : "unreadable";
  };
}
