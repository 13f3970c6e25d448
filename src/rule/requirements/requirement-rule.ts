import { readRequirement } from "../../gate/requirement.js";
import { replaceValue, type Edit } from "../../io/write/edit.js";
import { SEMVER } from "../../versions/semver.js";
import type { ClaimRule, Rewrite } from "../claim-rule.js";
import type { TableFloor } from "../floors/model.js";
import { withOwnEnds } from "../floors/pins.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import { afterCut, afterRepin, type Bundle } from "./follow-pins.js";
import { raisedDependency } from "./judge-dependency.js";
import { buildOf, inSemver, judgeManifest } from "./judge-requirement.js";
import type { Declared, Dependency, Manifest, RequirementProblem } from "./model.js";

export const requirementRule: ClaimRule<RequirementProblem> = {
  judge: (project) => [
    ...judgeOwnBundles(project),
    ...(project.engines ?? []).flatMap(({ floors, manifests }) =>
      manifests.flatMap((manifest) => judgeManifest(manifest, floors)),
    ),
  ],
  cut(project, moves) {
    const version = SEMVER.read(moves.version);
    const manifests = withDependency(project.manifests, version ? { engineVersion: version } : {});
    const { edits, after } = move({ ...project, manifests }, moves.shipped, (bundle) =>
      afterCut(bundle, project, moves),
    );
    const engines = project.engines?.map((engine) => ({
      ...engine,
      manifests: withDependency(engine.manifests, { release: moves.version }),
    }));
    return { edits, after: { ...after, engines } };
  },
  repin: (project, { chosen }) =>
    move(project, chosen, (bundle) => afterRepin(bundle, project, project.timeline.newest)),
};

function judgeOwnBundles(project: Project): RequirementProblem[] {
  const { manifests, timeline, versions } = project;
  const { newest } = timeline;
  if (manifests.length === 0) return [];
  const floors = inSemver(
    project.floors.map((floor) => withOwnEnds(floor, (pin) => timeline.isElsewhere(pin))),
  );
  const own = versions.ascending([newest ?? [], timeline.facts.packageVersion ?? []].flat()).at(-1);
  const version = SEMVER.read(own ?? "");
  const build =
    version === undefined ? undefined : buildOf(version, SEMVER.read(newest ?? "") ?? version, floors);
  const problems = manifests.flatMap((manifest) => judgeManifest(manifest, floors, build));
  const declared = manifests.find((manifest) => manifest.declared && !manifest.isInferred)?.declared;
  if (build !== undefined || declared === undefined) return problems;
  return [...problems, { kind: "admission-unknown", isNotice: true, build: own, ...placeOf(declared.at) }];
}

function withDependency(manifests: readonly Manifest[], change: Partial<Dependency>): Manifest[] {
  return manifests.map((manifest) =>
    manifest.dependency ? { ...manifest, dependency: { ...manifest.dependency, ...change } } : manifest,
  );
}

function move(
  { manifests, mirrors, floors }: Project,
  moved: ReadonlyMap<string, TableFloor>,
  rewrite: (bundle: Bundle) => string | undefined,
): Rewrite {
  if (manifests.length === 0) return { edits: [], after: {} };
  const afterwards = new Map(inSemver(moved.values()).map((floor) => [floor.name, floor]));
  const rows = inSemver(floors).map((before) => ({
    before,
    after: afterwards.get(before.name) ?? before,
    isMoved: afterwards.has(before.name),
  }));
  const mirrorsIn = new Map<string, Project["mirrors"][number][]>(
    manifests.map(({ source }) => [source.path, []]),
  );
  for (const mirror of mirrors) mirrorsIn.get(mirror.at.source.path)?.push(mirror);

  function requirementOf(manifest: Manifest, declared: Declared): string | undefined {
    const { source, uses, dependency } = manifest;
    const { text, requirement, at: value } = declared;
    const marked = (mirrorsIn.get(source.path) ?? []).filter(
      ({ at }) => at.start >= value.start && at.end <= value.end,
    );
    const shown = new Set([...uses, ...marked].map(({ floor }) => floor));
    const needs = rows
      .map((row) => ({ ...row, isShown: shown.has(row.before.name) }))
      .filter(({ before, isShown }) => isShown || before.detect === undefined);
    if (dependency === undefined)
      return requirement && rewrite({ ...declared, requirement, needs, isMirrored: marked.length > 0 });
    // A dependency's range follows only what it was seen to use, and only upwards.
    const used = needs.filter(({ isShown }) => isShown);
    const floorsAfter = used.map(({ after }) => after);
    return used.some(({ isMoved }) => isMoved) ? raisedDependency(text, dependency, floorsAfter) : undefined;
  }

  const edits: Edit[] = [];
  const rewritten = manifests.map((manifest): Manifest => {
    const { declared } = manifest;
    const text = declared && requirementOf(manifest, declared);
    if (declared === undefined || text === undefined || text === declared.text) return manifest;
    edits.push(replaceValue(declared.at, text));
    return { ...manifest, declared: { ...declared, text, requirement: readRequirement(text) } };
  });
  return { edits, after: { manifests: rewritten } };
}
