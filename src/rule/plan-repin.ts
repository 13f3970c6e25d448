import { applyRewrites, CLAIM_RULES, type Problem } from "./claim-rules.js";
import { withSince } from "./floors/git-problems.js";
import { judgeFloor, type FloorVerdict } from "./floors/judge-floor.js";
import { judgePin } from "./floors/judge-pin.js";
import { isBackported, isIn, provenBackports } from "./floors/lines.js";
import type { Pin, TableFloor } from "./floors/model.js";
import { disorderIn, pinsOf, withPins } from "./floors/pins.js";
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
  /** Also move each pin on a prerelease to the stable release that followed it. */
  readonly stable?: boolean | undefined;
}

export function planRepin(project: Project, { names, to, backports, stable }: Repin): Plan {
  const before = judge(project);
  const all = names.length === 0;
  const chosen = new Map(
    before.pins
      .filter(({ floor, status }) =>
        all ? to === undefined || status === "broken" : names.includes(floor.name),
      )
      .map((verdict) => {
        let row = to === undefined ? mended(verdict, project) : movedTo(to, verdict, project);
        if (stable) row = onStableReleases(row, project);
        return [row.name, backports && !row.held ? withProvenBackports(row, project) : row];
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

function mended({ floor, parts }: FloorVerdict, { versions }: Project): TableFloor {
  const row = withPins(
    floor,
    parts.map(({ floor: pin, problem }) => ({ ...pin, ...problem?.target })),
  );
  return disorderIn(row, versions) === undefined ? row : floor;
}

/** Moves the pin that the floor's problem is about, or else the pending ones that this release has, or else `since`. */
function movedTo(to: string, { floor, parts, problem }: FloorVerdict, project: Project): TableFloor {
  const shipped = parts.flatMap(({ floor: pin, status }) =>
    status === "pending" && isIn(pin, to, project) ? pin : [],
  );
  const pins: readonly Pin[] = problem ? [problem.row] : shipped.length > 0 ? shipped : [floor];
  return withPins(
    floor,
    pins.map((pin) => ({ ...pin, ...withSince(pin, to, project) })),
  );
}

function onStableReleases(floor: TableFloor, project: Project): TableFloor {
  const { versions, timeline } = project;
  const stableOf = (pin: string): string => {
    const release = timeline.has(pin) ? timeline.release(versions.stableOf(pin)) : undefined;
    return release === undefined || release.isUnconfirmed ? pin : release.version;
  };
  return pinsOf(floor).reduce<TableFloor>((row, pin) => {
    const backports = versions.ascending(new Set(pin.backports.map(stableOf)));
    const moved = withPins(row, [
      { ...pin, ...withSince({ ...pin, backports }, stableOf(pin.since), project) },
    ]);
    return judgeFloor(moved, project).status === "broken" ? row : moved;
  }, floor);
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
