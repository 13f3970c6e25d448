import { realpathSync } from "node:fs";
import { inspect } from "node:util";
import { firstEditPerFile, untrackedProblems } from "../commands/steps/cut/untracked.js";
import { records, runGit } from "../io/git/run.js";
import { InputError } from "../io/input-error.js";
import { pathFrom } from "../io/read/location.js";
import { withNotices } from "../reporters/report.js";
import { printable } from "../reporters/escape.js";
import { FloorsError } from "../reporters/floors-error.js";
import { formatText } from "../reporters/text.js";
import { GIT_PLUGIN, OWN_PLUGIN } from "../tools/semantic-release/config.js";
import { missedAssets, preparationOf } from "../tools/semantic-release/release-commit.js";
import { uncommittedNotice } from "./uncommitted-notice.js";
import { findPackageManager } from "../tools/shared/package-manager.js";
import { cutRelease, stageOutside, type PluginOptions, type ReleaseCut } from "./cut-release.js";

export type { PluginOptions };

/** The part of semantic-release's context that is used here. */
export interface SemanticReleaseContext {
  readonly cwd?: string | undefined;
  readonly options: { readonly plugins?: readonly unknown[] | undefined; readonly assets?: unknown };
  readonly lastRelease?: { readonly version?: string | undefined } | undefined;
  readonly nextRelease: {
    readonly version: string;
    readonly gitTag: string;
    readonly notes?: string | undefined;
  };
  readonly logger: { log(format: string, text: string): void };
}

/** What `prepare` wrote, for the second call of `generateNotes`, which follows the release commit. */
const prepared = new Map<string, ReleaseCut | undefined>();

/** A process may try the same release again after a failure. */
export function verifyRelease(options: PluginOptions, context: SemanticReleaseContext): void {
  prepared.delete(releaseKey(options, context));
}

/** Judges the release. This is the first step that has the notes, and it runs in a dry run too. */
export async function generateNotes(
  options: PluginOptions,
  context: SemanticReleaseContext,
): Promise<string> {
  const key = releaseKey(options, context);
  await asReleaseError<unknown>(
    prepared.has(key) ? requireCommitted(prepared.get(key)) : runCut(options, context, true),
  );
  return "";
}

export async function prepare(options: PluginOptions, context: SemanticReleaseContext): Promise<void> {
  const cut = await asReleaseError(runCut(options, context, false));
  const isCommitted = cut !== undefined && preparationOf(context.options).commit !== "none";
  prepared.set(releaseKey(options, context), isCommitted ? cut : undefined);
  // The git plugin commits whatever is staged, along with its assets.
  if (isCommitted) await stageOutside(cut, folderOf(context));
}

function folderOf(context: SemanticReleaseContext): string {
  return realpathSync.native(context.cwd ?? ".");
}

function releaseKey(options: PluginOptions, context: SemanticReleaseContext): string {
  return [context.nextRelease.gitTag, folderOf(context), options.cwd].join("\0");
}

async function runCut(
  options: PluginOptions,
  context: SemanticReleaseContext,
  dryRun: boolean,
): Promise<ReleaseCut | undefined> {
  const { version, gitTag, notes } = context.nextRelease;
  const folder = folderOf(context);
  // Adding a channel to an old release renders its notes again, and cuts nothing.
  if (await runGit(folder, ["tag", "--list", "--", gitTag])) return undefined;
  const preparation = preparationOf(context.options);
  if (notes === undefined)
    throw new InputError(
      `There are no notes to judge. List ${OWN_PLUGIN} after the plugin that generates them.`,
    );
  if (!preparation.stamps)
    throw new InputError(
      `The "prepare" option leaves out ${OWN_PLUGIN}, so no pin would be stamped. Add it there.`,
    );

  const isCommitted = preparation.commit !== "none";
  const cut = await cutRelease(options, {
    tool: "semantic-release",
    folder,
    version,
    previous: context.lastRelease?.version,
    tagName: gitTag,
    dryRun,
    request: () => ({
      notes,
      missedByCommit: async (project, edits) =>
        isCommitted
          ? [
              ...(await untrackedProblems(project, edits)),
              ...missedAssets(folder, preparation, firstEditPerFile(edits)),
            ]
          : [],
    }),
  });
  const { report } = cut;
  const notices =
    isCommitted || report.changes.length === 0
      ? []
      : [
          uncommittedNotice(
            report,
            version,
            options.cwd,
            await findPackageManager({ cwd: folder, root: cut.root }),
          ),
        ];
  context.logger.log(
    "%s",
    formatText({ ...withNotices(report, notices), ...(dryRun && { diff: [] }) }).trimEnd(),
  );
  return cut;
}

/** The last chance before the tag. The git plugin silently drops some files, such as those with accents. */
async function requireCommitted(cut: ReleaseCut | undefined): Promise<void> {
  if (cut === undefined || cut.writes.length === 0) return;
  const { root, writes } = cut;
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
async function asReleaseError<Value>(step: Promise<Value>): Promise<Value> {
  try {
    return await step;
  } catch (error) {
    if (!(error instanceof FloorsError || error instanceof InputError)) throw error;
    throw Object.assign(error, {
      message: printable(error.message),
      semanticRelease: true,
      code: "ERELEASEFLOORS",
      // semantic-release logs the message, and then its command line dumps the whole error.
      [inspect.custom]: () => "release-floors stopped the release. The reason is above.\n",
    });
  }
}
