import { messageOf } from "../input-error.js";
import { GitError, quotedPath, records, runGit } from "./run.js";

/** The tracked files that may differ from HEAD, each with whether the index has a third text of it. */
export async function uncommittedFiles(root: string): Promise<Map<string, { isPartlyStaged: boolean }>> {
  const [status, flags] = await Promise.all([
    runGit(root, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "--branch"]),
    runGit(root, ["ls-files", "-z", "-v"]),
  ]);
  // `status` does not look at a file that is marked assume-unchanged or skip-worktree.
  const unwatched = records(flags, "\0").flatMap((entry) => (/^[a-zS]/.test(entry) ? entry.slice(2) : []));
  const files = new Map(unwatched.map((path) => [path, { isPartlyStaged: false }]));
  for (const entry of records(status, "\0").slice(1))
    files.set(entry.slice(3), {
      isPartlyStaged: entry[0] !== " " && (entry[1] !== " " || files.has(entry.slice(3))),
    });
  return files;
}

/** Reads HEAD as it is now, which a commit of this run may have moved. */
export async function textInHead(root: string, path: string): Promise<string | undefined> {
  try {
    return await runGit(root, ["cat-file", "blob", `HEAD:${path}`]);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** Commits these files as the work tree has them, and leaves every other change as it is, staged or not. */
export async function commitFiles(root: string, paths: readonly string[], message: string): Promise<void> {
  const commit = ["commit", "--only", "--message", message, "--pathspec-from-file=-"];
  try {
    await runGit(root, commit, {
      input: paths.map((path) => quotedPath(`:(literal)${path}`)),
      runsHooks: true,
    });
  } catch (error) {
    // A hook's reason is seldom on its first line.
    throw error instanceof GitError ? new GitError(messageOf(error.cause).trim()) : error;
  }
}

export function headMessage(root: string): Promise<string> {
  return runGit(root, ["log", "-1", "--no-show-signature", "--format=%B"]);
}
