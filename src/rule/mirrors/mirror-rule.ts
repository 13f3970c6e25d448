import { leadingV, replace, type Edit } from "../../io/write/edit.js";
import { pinOnLine } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import type { ClaimRule, Rewrite } from "../claim-rule.js";
import type { TableFloor } from "../floors/model.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import type { Mirror, MirrorProblem } from "./model.js";

export const mirrorRule: ClaimRule<MirrorProblem> = {
  judge(project) {
    const floors = byName(project);
    return [
      ...project.mirrors.flatMap((mirror) => judgeMirror(mirror, floors.get(mirror.floor), project) ?? []),
      ...missingMirrors(project),
    ];
  },
  cut(project, { version, shipped }) {
    const floors = byName(project);
    return move(project, ({ floor: name, since }) => {
      const [before, after] = [floors.get(name), shipped.get(name)];
      // A copy that has drifted is not the cut's to overwrite.
      const follows = before && since !== undefined && [before.since, ...before.backports].includes(since);
      return after && follows ? pinOnLine(after, version, project.versions) : undefined;
    });
  },
  repin: (project, { chosen }) =>
    move(project, ({ floor: name, since }) => {
      const floor = chosen.get(name);
      const allowed: readonly string[] = floor ? allowedValues(floor, project) : [];
      return since !== undefined && allowed.includes(since) ? undefined : allowed[0];
    }),
};

function byName({ floors }: Project): Map<string, TableFloor> {
  return new Map(floors.map((floor) => [floor.name, floor]));
}

/** This line's value comes first. A copy that was cherry-picked to an old line may keep the main line's release. */
function allowedValues(floor: TableFloor, { versions, timeline }: Project): [string, ...string[]] {
  const own = pinOnLine(floor, timeline.newest, versions);
  return own === floor.since || floor.since === NEXT ? [own] : [own, floor.since];
}

function judgeMirror(
  { floor: name, since, at, isRewritable, candidates }: Mirror,
  floor: TableFloor | undefined,
  project: Project,
): MirrorProblem | undefined {
  const base = { floor: name, ...placeOf(at) };
  if (floor === undefined) return { ...base, kind: "unknown-floor" };
  const allowed = allowedValues(floor, project);
  const [pin] = allowed;
  const agrees = since !== undefined && allowed.includes(since);
  // A copy that agrees with a released pin never has to be rewritten.
  if (agrees && (isRewritable || project.timeline.has(since))) return undefined;
  if (!isRewritable || since === undefined) return { ...base, kind: "mirror-ambiguous", pin, candidates };
  return { ...base, kind: "mirror-drift", since, expected: pin, isBackport: pin !== floor.since };
}

function missingMirrors(project: Project): MirrorProblem[] {
  const found = new Set(
    project.mirrors.flatMap(({ floor, listedAs }) => listedAs.map((path) => `${floor}\0${path}`)),
  );
  return project.floors.flatMap((floor) =>
    (floor.removed === undefined ? floor.mirrors : [])
      .filter((path) => !found.has(`${floor.name}\0${path}`) && !project.hiddenFiles?.includes(path))
      .map((path) => ({
        kind: "mirror-missing",
        floor: floor.name,
        pin: allowedValues(floor, project)[0],
        path,
        ...placeOf(floor.at),
      })),
  );
}

function move(project: Project, target: (mirror: Mirror) => string | undefined): Rewrite {
  const edits: Edit[] = [];
  const mirrors = project.mirrors.map((mirror) => {
    const since = target(mirror);
    if (!mirror.isRewritable || since === undefined || since === mirror.since) return mirror;
    edits.push(replace(mirror.at, leadingV(mirror.at) + since));
    return { ...mirror, since };
  });
  return { edits, after: { mirrors } };
}
