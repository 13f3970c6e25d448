import { changedFiles, commitsSince, type Commit } from "../../io/git/commits.js";
import { isAtOrUnder } from "../../io/read/location.js";
import type { Branch } from "./branch.js";

/** Which commits a tool makes a release from. Paths are from the top of the repository. */
export interface Selection {
  readonly since: readonly { readonly commit: string }[];
  readonly merges: boolean;
  /** A commit counts if it changes a file under one of these, and not under `excluded`. */
  readonly paths?: readonly string[];
  readonly excluded?: readonly string[];
  /** Whether a commit that changes nothing counts whatever the paths. */
  readonly keepsEmpty?: boolean;
}

export type Message = Pick<Commit, "hash" | "date" | "message">;

export interface ComingCommits {
  /** What the next release is made from, newest first. */
  readonly commits: readonly Message[];
  /** Those that change nothing in the paths. */
  readonly elsewhere: readonly Message[];
  /** The branch's commits, whose subjects the squash throws away. */
  readonly squashed: readonly Message[];
  readonly title: string | undefined;
  /** Whether `git commit --allow-empty` would reach the notes. */
  readonly takesEmpty: boolean;
}

/** The squash commit does not exist yet. */
export const NO_HASH = "0".repeat(40);

export async function comingCommits(branch: Branch, selection: Selection): Promise<ComingCommits> {
  const { repository, tips, base, title } = branch;
  const { merges, keepsEmpty = false, excluded = [] } = selection;
  const paths = selection.paths?.includes("") ? [] : (selection.paths ?? []);
  const released = selection.since.map(({ commit }) => commit);
  const unreleased = await commitsSince(repository, tips, released);
  const onBranch =
    title === undefined || base === undefined
      ? []
      : await commitsSince(repository, ["HEAD"], [base, ...released]);
  const gone = new Set(onBranch.map(({ hash }) => hash));
  const squashed = onBranch.filter(({ parents }) => parents.length < 2);
  const kept = unreleased.filter(({ hash, parents }) => !gone.has(hash) && (merges || parents.length < 2));

  const isLimited = paths.length + excluded.length > 0;
  const files = isLimited ? await changedFiles(repository, [...kept, ...squashed], paths) : undefined;
  const counts = ({ hash, tree, parentTree }: Commit): boolean =>
    files === undefined ||
    (keepsEmpty && tree === parentTree) ||
    (files.get(hash) ?? []).some((file) => !excluded.some((path) => isAtOrUnder(file, path)));

  const squash =
    title === undefined ? [] : [{ hash: NO_HASH, date: new Date().toISOString(), message: title }];
  // With no commits to replace, the title is for work that is not committed yet.
  const squashCounts = squashed.length === 0 || squashed.some(counts);
  return {
    commits: [...(squashCounts ? squash : []), ...kept.filter(counts)],
    elsewhere: [...(squashCounts ? [] : squash), ...kept.filter((commit) => !counts(commit))],
    squashed,
    title,
    takesEmpty: !isLimited || keepsEmpty,
  };
}

/** As git's `%s`: the first paragraph, on one line. */
export function subjectOf({ message }: Message): string {
  return (message.split(/\n\s*\n/, 1)[0] ?? "").replace(/\s*\n\s*/g, " ");
}
