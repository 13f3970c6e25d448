import { pathFrom } from "../../io/read/location.js";
import type { Edit } from "../../io/write/edit.js";
import { placeOf } from "../../rule/problem.js";
import type { CommitProblem } from "../../rule/release-commit.js";
import { valueAt } from "../shared/config-data.js";
import { GIT_PLUGIN, OWN_PLUGIN, pluginsOf, type Plugin } from "./config.js";
import { commitsFile } from "./git-assets.js";

/** What semantic-release's `prepare` step does with the stamps. */
export interface Preparation {
  /** Whether it runs our plugin at all. */
  readonly stamps: boolean;
  /** Whether @semantic-release/git makes a release commit, and when. */
  readonly commit: "none" | "before-stamps" | "after-stamps";
  /** Takes a path from the folder that semantic-release runs in. */
  commits(file: string): boolean;
}

export function preparationOf(options: unknown): Preparation {
  const listed = pluginsOf(options);
  // A "prepare" option that names plugins replaces the list for that step.
  const chosen = pluginsOf(options, "prepare").filter(({ name }) => name !== undefined);
  const steps = chosen.length > 0 ? chosen : listed;
  const isOwn = ({ name }: Plugin): boolean => name === OWN_PLUGIN;
  const ownAt = steps.findIndex(isOwn);
  const committers = steps.filter(({ name, options: own }) => name === GIT_PLUGIN && own["assets"] !== false);
  const later = committers.filter((plugin) => steps.indexOf(plugin) > ownAt);
  const inherited = valueAt(
    listed.find(({ name }) => name === GIT_PLUGIN),
    "options",
    "assets",
  );
  return {
    stamps: ownAt !== -1 || !listed.some(isOwn),
    commit: later.length > 0 ? "after-stamps" : committers.length > 0 ? "before-stamps" : "none",
    commits: (file) => later.some((plugin) => commitsFile(plugin.options["assets"] ?? inherited, file)),
  };
}

/** Left to itself, semantic-release would tag and push without these rewrites, and exit 0. Takes one edit a file. */
export function missedAssets(
  folder: string,
  preparation: Preparation,
  edits: readonly Edit[],
): CommitProblem[] {
  if (preparation.commit === "none") return [];
  const files = edits.map(({ at }) => ({ at, path: pathFrom(folder, at.source.path) }));
  // Our plugin stages a file above the folder, but that helps only if the git plugin finds another to commit.
  const makesCommit = files.some(({ path }) => preparation.commits(path));
  return files.flatMap(({ at, path }): CommitProblem | [] => {
    const isOutside = path.startsWith("../");
    if (isOutside ? makesCommit : preparation.commits(path)) return [];
    const cause = preparation.commit === "before-stamps" ? "order" : isOutside ? "outside" : "assets";
    return { kind: "not-in-assets", ...placeOf(at), path, cause };
  });
}
