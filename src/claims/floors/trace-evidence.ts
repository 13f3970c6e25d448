import { changesTo, renamesIn, stagedRenames } from "../../io/git/file-changes.js";
import { findPaths, readContents, type ContentReader, type PathVersion } from "../../io/git/trees.js";
import { LIMITS } from "../../io/limits.js";
import type { Sighting, TableFloor } from "../../rule/floors/model.js";
import { WORK_TREE } from "../../rule/model.js";
import type { ClaimQuery, History } from "../claim-query.js";
import type { EvidenceFile } from "./evidence.js";

/** A name that an evidence file has or had, and the releases in which it is still to be found. */
interface Lead {
  readonly path: string;
  readonly file: EvidenceFile;
  readonly columns: readonly number[];
}

/** Which releases show each floor's evidence, under the file's earlier names too. */
export async function traceEvidence(
  query: ClaimQuery,
  history: History,
  files: ReadonlyMap<string, EvidenceFile>,
  evidencedNow: ReadonlySet<string>,
): Promise<Map<string, Sighting[]>> {
  const { repository, commits } = history;
  const inWorkTree = ({ name }: TableFloor): Sighting => (evidencedNow.has(name) ? "carries" : "lacks");
  const sightings = new Map(
    (query.table?.floors ?? []).flatMap((floor) =>
      floor.evidence
        ? [
            [
              floor.name,
              commits.map(({ commit }) => (commit === WORK_TREE ? inWorkTree(floor) : "lacks")),
            ] as const,
          ]
        : [],
    ),
  );
  const columns = commits.flatMap(({ commit }, column) => (commit === WORK_TREE ? [] : column));
  const ids = columns.map((column) => commits[column]?.commit ?? "");
  const show = (floors: readonly string[], where: readonly number[]): void => {
    for (const seen of floors.map((floor) => sightings.get(floor) ?? []))
      for (const column of where) seen[column] = "carries";
  };

  const followed = new Set<string>();
  let leads: Lead[] = ids.length === 0 ? [] : [...files].map(([path, file]) => ({ path, file, columns }));
  while (leads.length > 0) {
    const versionsOf = new Map<string, PathVersion[]>(leads.map(({ path }) => [path, []]));
    for (const version of await findPaths(repository, ids, versionsOf.keys()))
      versionsOf.get(version.path)?.push(version);
    const requests: [PathVersion, ContentReader][] = [];
    const cold = leads.flatMap(({ path, file, columns: wanted }): Lead | [] => {
      const absent = new Set(wanted);
      for (const version of versionsOf.get(path) ?? []) {
        const where = version.commits
          .map((at) => columns[at] ?? -1)
          .filter((column) => absent.delete(column));
        const { byPresence, byContent } = file;
        show(byPresence, where);
        if (byContent && where.length > 0)
          requests.push([
            version,
            { maxBytes: LIMITS.textBytes, visit: (content) => show(byContent(content), where) },
          ]);
      }
      return absent.size > 0 && !followed.has(path) ? { path, file, columns: [...absent] } : [];
    });
    await readContents(repository, requests, query.onProgress);
    for (const { path } of cold) followed.add(path);
    leads = await earlierNames(history, cold);
  }
  return sightings;
}

async function earlierNames(
  { repository, commits, isAncestor }: History,
  leads: readonly Lead[],
): Promise<Lead[]> {
  const { head } = repository;
  if (head === undefined || leads.length === 0) return [];
  // Each name was given after the last release that is without it, so older history need not be read.
  const lastWithout = leads.map(
    ({ columns }) => columns.findLast((column) => isAncestor(commits[column]?.commit ?? "", WORK_TREE)) ?? -1,
  );
  const oldest = commits[lastWithout.reduce((left, right) => Math.min(left, right))]?.commit;
  const paths = leads.map(({ path }) => path);
  const [staged, changes] = await Promise.all([
    stagedRenames(repository),
    changesTo(repository, oldest === undefined ? [head] : [head, `^${oldest}`], paths),
  ]);
  const additions = new Set(changes.flatMap(({ commit, before }) => (before === undefined ? commit : [])));
  const renames = [...staged, ...(await renamesIn(repository, [...additions]))];
  const formerPaths = new Map<string, string[]>();
  for (const { path, formerPath } of renames)
    formerPaths.set(path, [...(formerPaths.get(path) ?? []), formerPath]);
  return leads.flatMap((lead) => (formerPaths.get(lead.path) ?? []).map((path) => ({ ...lead, path })));
}
