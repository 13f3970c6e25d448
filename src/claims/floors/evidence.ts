import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../io/limits.js";
import { asUtf8 } from "../../io/read/as-utf8.js";
import { listPaths } from "../../io/read/list-paths.js";
import {
  isAtOrUnder,
  isInside,
  isListed,
  pathFrom,
  rootPath,
  type Folders,
  type Location,
} from "../../io/read/location.js";
import { readBytes } from "../../io/read/read-file.js";
import { textFinder } from "../../io/read/text-finder.js";
import { errorAt } from "../../io/syntax/source.js";
import type { FloorFacts, TableFloor } from "../../rule/floors/model.js";

type Evidenced = Pick<TableFloor, "name" | "evidence"> & {
  readonly at: Pick<TableFloor["at"], "source" | "start">;
};

/** What one file can show. */
export interface EvidenceFile {
  readonly floors: readonly string[];
  /** The floors for which it is enough that the file is there. */
  readonly byPresence: readonly string[];
  /** The floors that a content shows. Absent when no floor needs the content. */
  readonly byContent: ((content: Uint8Array) => string[]) | undefined;
}

/** The evidence of all floors, by each file's path from the root. */
export function evidenceFiles(folders: Folders, floors: readonly Evidenced[]): Map<string, EvidenceFile> {
  const floorsOf = new Map<string, Evidenced[]>();
  for (const floor of floors) {
    for (const file of floor.evidence?.files ?? []) {
      const path = rootPath(folders, file.replaceAll("\\", "/"));
      if (path === "" || !isInside(path)) {
        throw errorAt(
          floor.at.source,
          floor.at.start,
          `the evidence of ${floor.name} is not a file in the repository.`,
        );
      }
      const sharing = floorsOf.get(path) ?? [];
      sharing.push(floor);
      floorsOf.set(path, sharing);
    }
  }
  return new Map([...floorsOf].map(([path, sharing]) => [path, evidenceFile(path, sharing)]));
}

function evidenceFile(path: string, floors: readonly Evidenced[]): EvidenceFile {
  const textsOf = ({ evidence }: Evidenced): readonly string[] => evidence?.texts ?? [];
  const byPresence = floors.filter((floor) => textsOf(floor).length === 0).map(({ name }) => name);
  const texts = [...new Set(floors.flatMap(textsOf))];
  const names = floors.map(({ name }) => name);
  const last = floors.at(-1);
  if (texts.length === 0 || last === undefined) return { floors: names, byPresence, byContent: undefined };
  if (Buffer.byteLength(texts.join("")) > LIMITS.evidenceBytes) {
    const reason = `the evidence texts for ${path} are together longer than the limit of ${LIMITS.evidenceBytes >> 10} KiB.`;
    throw errorAt(last.at.source, last.at.start, reason);
  }
  const find = textFinder(texts);
  return {
    floors: names,
    byPresence,
    byContent(content) {
      const found = find(content);
      return floors.filter((floor) => textsOf(floor).some((text) => found.has(text))).map(({ name }) => name);
    },
  };
}

/** The floors that a tag of the work tree would show. It would have no ignored file, and follow no symlink. */
export async function evidenceInWorkTree(
  location: Location,
  files: ReadonlyMap<string, EvidenceFile>,
): Promise<Pick<FloorFacts, "evidenced" | "untrackedEvidence">> {
  const listing = files.size > 0 ? await listPaths(location, [...files.keys()]) : undefined;
  const isTracked = (file: string): boolean =>
    listing === undefined ||
    (listing.get(file) ?? [...listing].some(([path, tracked]) => tracked && isAtOrUnder(path, file)));
  const tracked = new Set<string>();
  const untracked = new Map<string, string>();
  for (const [file, { byPresence, byContent }] of files) {
    const path = join(location.root, file);
    if (!existsSync(path) || (listing !== undefined && !isListed(listing, file))) continue;
    const content = byContent && lstatSync(path).isFile() && readBytes(path, file, LIMITS.textBytes);
    const shown = [...byPresence, ...(content ? byContent(asUtf8(content)) : [])];
    if (isTracked(file)) for (const floor of shown) tracked.add(floor);
    else for (const floor of shown) untracked.set(floor, pathFrom(location.cwd, path));
  }
  return {
    evidenced: new Set([...tracked, ...untracked.keys()]),
    untrackedEvidence: new Map([...untracked].filter(([floor]) => !tracked.has(floor))),
  };
}
