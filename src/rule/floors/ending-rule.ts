import type { ClaimRule } from "../claim-rule.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import type { EndingProblem } from "./problems.js";

/** A feature goes when it was promised to, and never without a word. Only a person can mend either. */
export const endingRule: ClaimRule<EndingProblem> = {
  judge: (project) => [
    ...overdue(project),
    ...project.dropped.map((row): EndingProblem => ({
      kind: "floor-dropped",
      row,
      floor: row.name,
      file: row.file,
      line: 1,
    })),
  ],
  cut: () => ({ edits: [], after: {} }),
  repin: () => ({ edits: [], after: {} }),
};

function overdue({ floors, timeline, versions }: Project): EndingProblem[] {
  return floors.flatMap(({ name, removeBy, removed, held, endsAt }): EndingProblem | [] => {
    if (removeBy === undefined || endsAt.removeBy === undefined || removed !== undefined || held) return [];
    const due = timeline.all.find(
      ({ version, isReached, isUnconfirmed }) =>
        isReached &&
        !isUnconfirmed &&
        (version === removeBy || (versions.isStable(version) && versions.compare(version, removeBy) > 0)),
    );
    if (due === undefined) return [];
    return {
      kind: "remove-by-passed",
      floor: name,
      removeBy,
      release: due.version,
      ...placeOf(endsAt.removeBy),
    };
  });
}
