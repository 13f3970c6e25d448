import { reaches } from "../../gate/requirement.js";
import { replaceValue, type Edit } from "../../io/write/edit.js";
import { highestFloor } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import type { ClaimRule, RepinMoves, Rewrite } from "../claim-rule.js";
import type { Project } from "../model.js";
import { judgeManifest } from "./judge-requirement.js";
import type { Manifest, RequirementProblem } from "./model.js";
import { moveRequirement } from "./move-requirement.js";

export const requirementRule: ClaimRule<RequirementProblem> = {
  judge: ({ manifests, floors }) => manifests.flatMap((manifest) => judgeManifest(manifest, floors)),
  cut({ manifests, floors }, { version, shipped }) {
    const pendingPins = new Set([
      NEXT,
      ...floors.flatMap(({ name, since }) => (shipped.has(name) ? since : [])),
    ]);
    const held = new Set(floors.filter((floor) => floor.held).map(({ name }) => name));
    return move(manifests, ({ declared, uses }) =>
      pendingPins.has(declared?.lowest ?? "") && !uses.some(({ floor }) => held.has(floor))
        ? version
        : undefined,
    );
  },
  repin: (project, moves) => move(project.manifests, (manifest) => followingPin(manifest, project, moves)),
};

function move(before: readonly Manifest[], target: (manifest: Manifest) => string | undefined): Rewrite {
  const edits: Edit[] = [];
  const manifests = before.map((manifest) => {
    const { declared } = manifest;
    const lowest = target(manifest);
    if (declared === undefined || lowest === undefined || lowest === declared.lowest) return manifest;
    const edit = requirementEdit(declared, lowest);
    if (edit === undefined) return manifest;
    edits.push(edit);
    return { ...manifest, declared: { ...declared, text: edit.to, lowest } };
  });
  return { edits, after: { manifests } };
}

export function requirementEdit(
  declared: NonNullable<Manifest["declared"]>,
  lowest: string,
): Edit | undefined {
  const text = moveRequirement(declared.text, lowest);
  return text === undefined ? undefined : replaceValue(declared.at, text);
}

/** Where a manifest that copied a moving pin goes: with the pin, but never below another feature it has opted in to. */
function followingPin(
  { declared, uses }: Manifest,
  { floors, timeline, versions }: Project,
  { chosen }: RepinMoves,
): string | undefined {
  const used = new Set(uses.map(({ floor }) => floor));
  const optedIn = floors.filter(
    ({ name, since, detect }) => reaches(declared?.lowest, since) && (used.has(name) || detect === undefined),
  );
  // A real release's number may be there for any reason, so only a use ties it to a floor.
  const follows = optedIn.some(
    ({ name, since }) =>
      since === declared?.lowest &&
      (chosen.get(name)?.since ?? since) !== since &&
      (used.has(name) || !timeline.releases.has(since)),
  );
  if (!follows) return undefined;
  return highestFloor(
    optedIn.map((floor) => chosen.get(floor.name) ?? floor),
    versions,
  )?.since;
}
