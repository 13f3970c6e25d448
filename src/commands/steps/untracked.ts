import { listWorkTree } from "../../io/git/repository.js";
import type { LoadedProject } from "./load-project.js";
import { pathFrom } from "../../io/read/location.js";
import { placeOf, shellWord, type Finding } from "../../rule/finding.js";
import type { Edit } from "../../rule/model.js";

/** One edit for each file that a plan rewrites. */
export function firstEditPerFile(edits: readonly Edit[]): Edit[] {
  return [...new Map(edits.toReversed().map((edit) => [edit.at.source.path, edit])).values()].reverse();
}

/** Release tools commit tracked files only, so a stamp in any other would be left behind. */
export async function untrackedFindings(loaded: LoadedProject, edits: readonly Edit[]): Promise<Finding[]> {
  const { repository, location } = loaded;
  if (repository === undefined || edits.length === 0) return [];
  const files = new Map(
    firstEditPerFile(edits).map(({ at }) => [pathFrom(repository.root, at.source.path), at]),
  );
  const listing = loaded.listing ?? (await listWorkTree(repository, [...files.keys()]));
  return [...files]
    .filter(([path]) => listing.get(path) !== true)
    .map(([path, at]) => ({
      code: "untracked-file",
      ...placeOf(at),
      message: `Git ${listing.has(path) ? "does not track" : "ignores"} this file, so the release commit would miss its new pin.`,
      fix: `git add ${listing.has(path) ? "" : "--force "}-- ${shellWord(pathFrom(location.cwd, at.source.path))}`,
    }));
}
