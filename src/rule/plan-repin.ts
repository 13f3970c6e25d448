import { highestFloor, reaches } from "../versions/semver-pins.js";
import { judge, refusal, type Plan } from "./judge.js";
import type { Manifest, Project } from "./model.js";
import { move } from "./moves.js";

export interface Repin {
  /** Empty for every floor and every placeholder that has shipped. */
  readonly names: readonly string[];
  readonly to: string | undefined;
}

export function planRepin(project: Project, { names, to }: Repin): Plan {
  const before = judge(project);
  const all = names.length === 0;
  const chosen = before.pins.filter(({ floor, finding }) =>
    all ? to === undefined || finding !== undefined : names.includes(floor.name),
  );
  const pins = new Map(
    chosen.map(({ floor, finding }) => [floor.name, to ?? finding?.expected ?? floor.since]),
  );

  const { edits, after } = move(project, {
    floor: ({ name }) => pins.get(name),
    mirror: ({ floor }) => pins.get(floor),
    placeholder: ({ shippedIn }) => (all ? shippedIn : undefined),
    manifest: (manifest) => followingFloor(manifest, project, pins),
  });
  const verdict = judge(after);

  const rejected = verdict.pins.flatMap(
    ({ floor, finding }) => (to !== undefined && pins.has(floor.name) && finding) || [],
  );
  if (rejected.length === 0) return { verdict, edits, refused: false };
  const prefix = `With --to ${to}, the guard would say:`;
  return refusal(
    before,
    rejected.map((finding) => ({ ...finding, message: `${prefix} ${finding.message}` })),
  );
}

/** Where a manifest that copied a moving pin goes: with the pin, but never below another feature it has opted in to. */
function followingFloor(
  { declared, uses }: Manifest,
  { floors, timeline }: Project,
  pins: ReadonlyMap<string, string>,
): string | undefined {
  const used = new Set(uses.map(({ floor }) => floor));
  const optedIn = floors.filter(
    ({ name, since, detect }) => reaches(declared?.floor, since) && (used.has(name) || detect === undefined),
  );
  // A real release's number may be there for any reason, so only a use ties it to a floor.
  const follows = optedIn.some(
    ({ name, since }) =>
      since === declared?.floor &&
      (pins.get(name) ?? since) !== since &&
      (used.has(name) || !timeline.releases.has(since)),
  );
  if (!follows) return undefined;
  return highestFloor(optedIn.map(({ name, since }) => ({ since: pins.get(name) ?? since })))?.since;
}
