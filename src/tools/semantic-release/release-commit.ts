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
