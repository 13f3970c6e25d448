import { cutProject, versionArgument, type CutResult } from "../commands/steps/cut-project.js";
import { guardProject } from "../commands/steps/guard-project.js";
import { openProject, type OpenProject } from "../commands/steps/open-project.js";
import { InputError } from "../io/input-error.js";
import type { FileWrite } from "../io/write/write-files.js";
import { printable } from "../reporters/escape.js";
import { requireOk } from "../reporters/floors-error.js";
import type { Report } from "../reporters/report.js";
import { formatText } from "../reporters/text.js";
import { tagNotice } from "./tag-notice.js";
import { undoOnExit } from "./undo-on-exit.js";

export interface PluginOptions {
  /** The project's folder, if it is not the one that release-it runs in. */
  readonly cwd?: string;
  readonly requireGit?: boolean;
}

/** The part of release-it's context that is used here. */
interface Context {
  readonly version: string;
  readonly latestVersion: string;
  readonly latestTag?: string | null;
  readonly tagName?: string;
  readonly changelog?: string | null;
  readonly git?: { readonly addUntrackedFiles?: boolean } | false;
  readonly plugins?: Readonly<Record<string, { readonly infile?: unknown } | undefined>>;
}

interface Container {
  readonly config: { readonly isDryRun: boolean; getContext(): Context };
  readonly log: { log(message: string): void; warn(message: string): void };
}

interface Setup {
  readonly namespace: string;
  readonly options: Readonly<Record<string, PluginOptions | undefined>>;
  readonly container: Container;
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
  #loaded: OpenProject | undefined;
  #keepPins = (): void => {};

  constructor({ namespace, options, container }: Setup) {
    this.namespace = namespace;
    this.options = options[namespace] ?? {};
    this.#container = container;
  }

  /** Judges. Nothing is bumped yet, so a refusal leaves a clean tree. */
  async beforeBump(): Promise<void> {
    await this.#run(true);
  }

  /** Writes, early enough for a build after the bump, the packed files and the release commit. */
  async bump(): Promise<void> {
    const { config, log } = this.#container;
    // Planned afresh, since another plugin's bump may have changed the same files.
    const { report, writes, loaded } = await this.#run(config.isDryRun);
    log.log(`release-floors\n${formatText(report)}`);
    if (config.isDryRun || writes.length === 0) return;
    this.#loaded = loaded;
    this.#keepPins = undoOnExit(loaded.location.root, writes, (message) => log.warn(printable(message)));
  }

  /** Runs after release-it's own commit. */
  release(): void {
    this.#keepPins();
  }

  /** Hooks may write the changelog at any point, so only now is it known whether one did. */
  async afterRelease(): Promise<void> {
    if (this.#loaded === undefined) return;
    const { version, tagName = "" } = this.#container.config.getContext();
    const { changelog, notes } = (await openProject(this.options)).releases;
    const unlisted = `${changelog} does not list ${version}, so the guard will not know this release. Add a section for it.`;
    const notices = [
      ...tagNotice(this.#loaded, tagName, version),
      ...(changelog && !notes.has(version) ? [unlisted] : []),
    ];
    for (const notice of notices) this.#container.log.warn(printable(notice));
  }

  async #run(
    dryRun: boolean,
  ): Promise<{ report: Report; writes: readonly FileWrite[]; loaded: OpenProject }> {
    try {
      const loaded = await openProject(this.options);
      const { report, writes } = await cutOrGuard(loaded, this.#container.config.getContext(), dryRun);
      return { report: requireOk(report), writes, loaded };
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
  beforeRelease(): void {}
}

async function cutOrGuard(
  loaded: OpenProject,
  context: Context,
  dryRun: boolean,
): Promise<Pick<CutResult, "report" | "writes">> {
  const version = versionArgument(loaded, context.version, "release-it");
  // --no-increment and a first release both keep the version. The tag tells them apart.
  const latestTagNamesIt =
    context.latestTag?.endsWith(version) && !/[\d.]$/.test(context.latestTag.slice(0, -version.length));
  const isTagged = loaded.releases.tags.has(version) || (loaded.config.tag === undefined && latestTagNamesIt);
  if (context.version === context.latestVersion && isTagged)
    return { report: await guardProject(loaded), writes: [] };

  // Unless a plugin writes the changelog, a section written by hand is the notes, and commit subjects are not.
  const writesChangelog = Object.values(context.plugins ?? {}).some((options) => Boolean(options?.infile));
  const hasOwnSection = !writesChangelog && loaded.releases.notes.has(version);
  return cutProject(loaded, {
    version,
    dryRun,
    notes: hasOwnSection ? undefined : (context.changelog ?? ""),
    ...(context.git && context.git.addUntrackedFiles && { missedByCommit: () => [] }),
  });
}
