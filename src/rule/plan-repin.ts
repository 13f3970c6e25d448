import { applyRewrites, CLAIM_RULES, type Problem } from "./claim-rules.js";
import { withSince } from "./floors/git-problems.js";
import { judgePin } from "./floors/judge-pin.js";
import { isBackported, provenBackports } from "./floors/lines.js";
import type { TableFloor } from "./floors/model.js";
import { rewriteRows } from "./floors/rewrite-rows.js";
import { trackOf } from "./floors/track.js";
import { judge, refusal, type Plan } from "./judge.js";
import type { Project } from "./model.js";

export interface Repin {
  /** Empty for every floor and every other claim that is wrong. */
  readonly names: readonly string[];
  readonly to: string | undefined;
  /** Also record the backports that git shows. */
  readonly backports: boolean;
}

export function planRepin(project: Project, { names, to, backports }: Repin): Plan {
  const before = judge(project);
  const all = names.length === 0;
  const chosen = new Map(
    before.pins
      .filter(({ floor, status }) =>
        all ? to === undefined || status === "broken" : names.includes(floor.name),
      )
      .map(({ floor, problem }) => {
        const mended = { ...floor, ...(to === undefined ? problem?.target : withSince(floor, to, project)) };
        return [floor.name, backports && !floor.held ? withProvenBackports(mended, project) : mended];
      }),
  );
  const { edits, after } = applyRewrites(project, [
    ...CLAIM_RULES.map((rule) => rule.repin(project, { chosen, all })),
    rewriteRows(project, chosen),
  ]);
  const verdict = judge(after);

  const rejected = verdict.pins.flatMap(({ floor, status, problem }): Problem | [] =>
    to !== undefined && chosen.has(floor.name) && status === "broken" && problem
      ? { ...problem, causedBy: { command: "repin", version: to } }
      : [],
  );
  return rejected.length === 0 ? { verdict, edits, refused: false } : refusal(before, rejected);
}

function withProvenBackports(floor: TableFloor, project: Project): TableFloor {
  const track = trackOf(floor, project);
  // Releases of a newer line that this branch has not heard of are no backports.
  const { problem } = judgePin(floor, project);
  const since = (problem?.kind === "shipped-on-newer-line" && problem.expected) || floor.since;
  const found = track === undefined ? [] : provenBackports(track, since, project);
  const unrecorded = found.filter(
    (version) => !isBackported(floor, version, project) && project.versions.compare(version, floor.since) < 0,
  );
  return { ...floor, backports: project.versions.ascending([...floor.backports, ...unrecorded]) };
}
