import { fetchMissing } from "./objects.js";
import type { Repository } from "./repository.js";
import { records, runGit } from "./run.js";

/** One file in one commit. A side that does not exist has no blob. */
export interface FileChange {
  readonly commit: string;
  readonly path: string;
  /** Differs from `path` for a rename. */
  readonly formerPath: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

const RAW = ["-z", "--raw", "--no-abbrev"];
const LOG = ["log", ...RAW, "--format=%H", "--no-show-signature", "--no-follow", "--root", "--stdin"];

/** The changes to these paths, children before parents. `revisions` are commit ids, some of them with a `^`. */
export async function changesTo(
  repository: Repository,
  revisions: readonly string[],
  paths: readonly string[],
): Promise<FileChange[]> {
  await fetchTrees(repository, revisions);
  const input = [...revisions, "--", ...paths.filter((path) => !path.includes("\n"))];
  return parseRaw(await runGit(repository.root, [...LOG, "--no-renames", "--topo-order"], { input }));
}

/** Every rename in these commits. */
export async function renamesIn(repository: Repository, commits: readonly string[]): Promise<FileChange[]> {
  const diff = async (...options: string[]): Promise<FileChange[]> =>
    parseRaw(await runGit(repository.root, [...LOG, "--no-walk=unsorted", ...options], { input: commits }));
  if (repository.promisor !== undefined) {
    const changes = await diff("--no-renames", "--diff-filter=AD");
    await fetchMissing(
      repository,
      changes.flatMap(({ before, after }) => before ?? after ?? []),
    );
  }
  return diff("--find-renames", "--diff-filter=R");
}

/** The renames that are staged and not committed. */
export async function stagedRenames({ root, head }: Repository): Promise<FileChange[]> {
  if (head === undefined) return [];
  return parseRaw(
    await runGit(root, ["diff-index", "--cached", ...RAW, "--find-renames", "--diff-filter=R", head, "--"]),
  );
}

/** A log that is limited to a path reads every commit's tree, which a treeless clone must fetch first. */
async function fetchTrees(repository: Repository, revisions: readonly string[]): Promise<void> {
  if (repository.promisor === undefined) return;
  const lines = await runGit(repository.root, ["rev-list", "--boundary", "--format=%T", "--stdin"], {
    input: revisions,
  });
  await fetchMissing(
    repository,
    records(lines).filter((line) => !line.startsWith("commit ")),
  );
}

function parseRaw(output: string): FileChange[] {
  const fields = output.split("\0");
  const blob = (id = ""): string | undefined => (/[^0]/.test(id) ? id : undefined);
  const changes: FileChange[] = [];
  let commit = "";
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at]?.trim() ?? "";
    if (!field.startsWith(":")) {
      commit = field;
      continue;
    }
    const [, , before, after, status] = field.split(" ");
    const formerPath = fields[++at] ?? "";
    const path = status?.startsWith("R") ? (fields[++at] ?? "") : formerPath;
    changes.push({ commit, path, formerPath, before: blob(before), after: blob(after) });
  }
  return changes;
}
