import { resolve } from "node:path";
import { cutProject } from "../commands/steps/cut-project.js";
import { openProject, type OpenProject } from "../commands/steps/open-project.js";
import { firstEditPerFile, untrackedProblems } from "../commands/steps/untracked.js";
import { records, runGit } from "../io/git/run.js";
import { InputError } from "../io/input-error.js";
import { locateProject, pathFrom } from "../io/read/location.js";
import type { Edit } from "../io/write/edit.js";
import type { FileWrite } from "../io/write/write-files.js";
import { printable } from "../reporters/escape.js";
import { FloorsError, requireOk } from "../reporters/floors-error.js";
import { formatText } from "../reporters/text.js";
import { placeOf } from "../rule/problem.js";
import type { CommitProblem } from "../rule/release-commit.js";
import { GIT_PLUGIN, OWN_PLUGIN } from "../tools/semantic-release/config.js";
import { commitsFile } from "../tools/semantic-release/git-assets.js";
import { tagNotice } from "./tag-notice.js";

export interface PluginOptions {
  /** The project's folder, if it is not the one that semantic-release runs in. */
  readonly cwd?: string;
  readonly requireGit?: boolean;
}

/** The part of semantic-release's context that is used here. */
export interface Context {
  readonly cwd?: string | undefined;
  readonly options: { readonly plugins?: readonly unknown[] | undefined; readonly assets?: unknown };
  readonly nextRelease: {
    readonly version: string;
    readonly gitTag: string;
    readonly notes?: string | undefined;
  };
  readonly logger: { log(format: string, text: string): void };
}

/** What `prepare` wrote, for the second call of `generateNotes`, which follows the release commit. */
const prepared = new Map<string, readonly FileWrite[]>();

/** Judges the release. This is the first step that has the notes, and it runs in a dry run too. */
export async function generateNotes(options: PluginOptions, context: Context): Promise<string> {
  await asReleaseError(async () => {
    const key = releaseKey(options, context);
    const written = prepared.get(key);
    prepared.delete(key);
    await (written === undefined
      ? runCut(options, context, true)
      : requireCommitted(options, context, written));
  });
  return "";
}

export async function prepare(options: PluginOptions, context: Context): Promise<void> {
  await asReleaseError(async () => {
    prepared.set(releaseKey(options, context), await runCut(options, context, false));
  });
}

/** A process may try the same release again after a failure. */
export function verifyRelease(options: PluginOptions, context: Context): void {
  prepared.delete(releaseKey(options, context));
}

function folderOf(options: PluginOptions, context: Context): string {
  return resolve(context.cwd ?? ".", options.cwd ?? ".");
}

function releaseKey(options: PluginOptions, context: Context): string {
  return `${context.nextRelease.version} ${folderOf(options, context)}`;
}

async function runCut(
  options: PluginOptions,
  context: Context,
  dryRun: boolean,
): Promise<readonly FileWrite[]> {
  const { version, gitTag, notes } = context.nextRelease;
  const loaded = await openProject({ cwd: folderOf(options, context), requireGit: options.requireGit });
  // Adding a channel to an old release renders its notes again, and cuts nothing.
  if (loaded.repository?.tags.has(gitTag)) return [];
  if (notes === undefined) {
    throw new InputError(
      `There are no notes to judge. List ${OWN_PLUGIN} after the plugin that generates them.`,
    );
  }
  const { report, writes } = await cutProject(loaded, {
    version,
    notes,
    dryRun,
    missedByCommit: async (project, edits) => [
      ...(await untrackedProblems(project, edits)),
      ...missedAssets(loaded, context, edits),
    ],
  });
  const notices = [...report.notices, ...tagNotice(loaded, gitTag, version)];
  context.logger.log(
    "%s",
    formatText({ ...requireOk(report), notices, ...(dryRun && { diff: [] }) }).trimEnd(),
  );
  return writes;
}

/** Left to itself, semantic-release would tag and push without the rewrite, and exit 0. */
function missedAssets({ location }: OpenProject, context: Context, edits: readonly Edit[]): CommitProblem[] {
  const plugins = (context.options.plugins ?? []).map(readPlugin);
  const ownAt = plugins.findIndex(({ name }) => name === OWN_PLUGIN);
  const committers = plugins.slice(ownAt + 1).filter(({ name }) => name === GIT_PLUGIN);
  const runFolder = context.cwd === undefined ? location.cwd : locateProject(context.cwd).cwd;
  return firstEditPerFile(edits).flatMap(({ at }): CommitProblem | [] => {
    const file = pathFrom(runFolder, at.source.path);
    if (committers.some(({ assets }) => commitsFile(assets ?? context.options.assets, file))) return [];
    return { kind: "not-in-assets", ...placeOf(at), path: file, hasGitPlugin: committers.length > 0 };
  });
}

function readPlugin(plugin: unknown): { name: unknown; assets: unknown } {
  const [first, second]: unknown[] = [plugin].flat();
  const { path, assets } = Object(typeof first === "string" ? second : first) as {
    path?: unknown;
    assets?: unknown;
  };
  return { name: typeof first === "string" ? first : path, assets };
}

/** The last chance before the tag. The git plugin drops some files without a word, such as those with accents. */
async function requireCommitted(
  options: PluginOptions,
  context: Context,
  writes: readonly FileWrite[],
): Promise<void> {
  if (writes.length === 0) return;
  const { root } = locateProject(folderOf(options, context));
  const changed = new Set(
    records(await runGit(root, ["diff", "--name-only", "--no-renames", "-z", "HEAD", "--"]), "\0"),
  );
  const missed = writes.find(({ path }) => changed.has(pathFrom(root, path)));
  if (missed === undefined) return;
  const advice = `Check the "assets" of ${GIT_PLUGIN}. For a name that is not ASCII, it needs "git config core.quotePath false".`;
  throw new InputError(
    `the release commit missed this file's new pin, so the release was not tagged. ${advice}`,
    missed.file,
  );
}

/** Marked this way, an error is printed as a message and not as a crash. */
async function asReleaseError(step: () => Promise<void>): Promise<void> {
  try {
    await step();
  } catch (error) {
    if (!(error instanceof FloorsError || error instanceof InputError)) throw error;
    throw Object.assign(error, {
      message: printable(error.message),
      semanticRelease: true,
      code: "ERELEASEFLOORS",
    });
  }
}
