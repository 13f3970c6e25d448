import { realpathSync } from "node:fs";
import { openProject, type OpenProject } from "../commands/steps/load/open-project.js";
import { untrackedProblems } from "../commands/steps/cut/untracked.js";
import { InputError } from "../io/input-error.js";
import { printable } from "../reporters/escape.js";
import { formatText } from "../reporters/text.js";
import { hasOwnSection } from "../tools/release-it/notes-source.js";
import { stringAt, valueAt } from "../tools/shared/config-data.js";
import {
  cutRelease,
  stageOutside,
  type PluginOptions,
  type PluginRelease,
  type ReleaseCut,
} from "./cut-release.js";
import { undoOnExit } from "./undo-on-exit.js";

export type { PluginOptions };

/** The part of release-it's context that is used here. */
interface ReleaseItContext {
  readonly version: string;
  readonly latestVersion: string;
  readonly latestTag?: string | null;
  readonly tagTemplate?: string;
  readonly changelog?: string | null;
  readonly git?: { readonly addUntrackedFiles?: boolean; readonly commit?: boolean } | false;
  readonly plugins?: unknown;
}

interface Container {
  readonly config: { readonly isDryRun: boolean; getContext(): ReleaseItContext };
  readonly log: { log(message: string): void; warn(message: string): void };
}

interface Setup {
  readonly namespace: string;
  readonly options: Readonly<Record<string, PluginOptions | undefined>>;
  readonly container: Container;
}

/** Only release-it 14 and older call this: they take the module itself for the plugin's class. */
export function isEnabled(): never {
  throw new Error(
    "release-floors: this release-it is too old to run the plugin. Upgrade to release-it 19 or later.",
  );
}

/** Does not extend release-it's own class, so that it works with whichever copy of release-it loads it. */
export default class ReleaseFloorsPlugin {
  static isEnabled(options: unknown): boolean {
    return options !== false;
  }

  static disablePlugin(): void {}

  readonly namespace: string;
  readonly options: PluginOptions;
  readonly #container: Container;
  #stamped: ReleaseCut | undefined;
  #keepPins = (): void => {};

  constructor({ namespace, options, container }: Setup) {
    this.namespace = namespace;
    this.options = options[namespace] ?? {};
    this.#container = container;
  }

  /** Judges. Nothing is bumped yet, so a refusal leaves a clean tree. */
  async beforeBump(): Promise<void> {
    await this.#cut(true);
  }

  /** Writes, early enough for a build after the bump, the packed files and the release commit. */
  async bump(): Promise<void> {
    const { config, log } = this.#container;
    // Planned afresh, since another plugin's bump may have changed the same files.
    const cut = await this.#cut(config.isDryRun);
    log.log(`release-floors\n${formatText(cut.report)}`);
    if (config.isDryRun || cut.writes.length === 0) return;
    this.#stamped = cut;
    this.#keepPins = undoOnExit(cut.root, cut.writes, (message) => log.warn(printable(message)));
  }

  async beforeRelease(): Promise<void> {
    if (this.#stamped && valueAt(this.#container.config.getContext(), "git", "commit"))
      await stageOutside(this.#stamped, realpathSync.native("."));
  }

  /** Runs after release-it's own commit. */
  release(): void {
    this.#keepPins();
  }

  /** Hooks may write the changelog at any point, so only now is it known whether one did. */
  async afterRelease(): Promise<void> {
    const { config, log } = this.#container;
    for (const project of this.#stamped?.projects ?? []) {
      const { changelog, notes, versions } = (await openProject(project.options, project)).releases;
      const version = versions.read(config.getContext().version) ?? "";
      if (changelog && !notes.has(version))
        log.warn(
          printable(
            `${changelog} does not list ${version}, so the guard cannot check its keywords. Add a section for it.`,
          ),
        );
    }
  }

  async #cut(dryRun: boolean): Promise<ReleaseCut> {
    const context = this.#container.config.getContext();
    try {
      return await cutRelease(this.options, {
        tool: "release-it",
        folder: realpathSync.native("."),
        version: context.version,
        previous: context.latestVersion,
        tagName: tagNameOf(context),
        dryRun,
        request: (project, version) => requestFor(project, version, context),
      });
    } catch (error) {
      throw error instanceof InputError ? new Error(`release-floors: ${printable(error.message)}`) : error;
    }
  }

  // release-it calls every one of these on every plugin.
  init(): void {}
  getName(): void {}
  getLatestVersion(): void {}
  getChangelog(): void {}
  getIncrement(): void {}
  getIncrementedVersionCI(): void {}
  getIncrementedVersion(): void {}
}

/** release-it itself fills in the template only after the bump. */
function tagNameOf(context: ReleaseItContext): string {
  const template = context.tagTemplate ?? "v${version}";
  return template.replace(
    /\$\{([\w.]+)\}/g,
    (field, path: string) => stringAt(context, ...path.split(".")) ?? field,
  );
}

function requestFor(
  project: OpenProject,
  version: string,
  context: ReleaseItContext,
): ReturnType<PluginRelease["request"]> {
  const { releases } = project;
  // --no-increment and a first release both keep the version. The tag tells them apart.
  const isTagged = releases.tags.has(version) || context.latestTag === tagNameOf(context);
  if (context.version === context.latestVersion && isTagged) return undefined;
  const addsUntracked = valueAt(context, "git", "addUntrackedFiles");
  return {
    notes: hasOwnSection(context.plugins, releases, version) ? undefined : (context.changelog ?? ""),
    missedByCommit: async (loaded, edits) =>
      (await untrackedProblems(loaded, edits)).filter(
        (problem) => !addsUntracked || (problem.kind === "untracked-file" && problem.ignored),
      ),
  };
}
