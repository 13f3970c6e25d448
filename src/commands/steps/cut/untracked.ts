import { pathFrom } from "../../../io/read/location.js";
import type { Edit } from "../../../io/write/edit.js";
import { placeOf } from "../../../rule/problem.js";
import type { CommitProblem } from "../../../rule/release-commit.js";
import type { LoadedProject } from "../load/load-project.js";

/** One edit for each file that a plan rewrites. */
export function firstEditPerFile(edits: readonly Edit[]): Edit[] {
  return [...new Map(edits.toReversed().map((edit) => [edit.at.source.path, edit])).values()].reverse();
}

/** Release tools commit tracked files only, so a stamp in any other would be left behind. */
export async function untrackedProblems(
  loaded: LoadedProject,
  edits: readonly Edit[],
): Promise<CommitProblem[]> {
  const { repository, location } = loaded;
  if (repository === undefined || edits.length === 0) return [];
  const listing = await loaded.listing();
  return firstEditPerFile(edits).flatMap(({ at }): CommitProblem | [] => {
    const tracked = listing.get(pathFrom(repository.root, at.source.path));
    if (tracked) return [];
    const path = pathFrom(location.cwd, at.source.path);
    return { kind: "untracked-file", ...placeOf(at), path, ignored: tracked === undefined };
  });
}
