import { isAtOrUnder } from "../read/location.js";
import { batched } from "./batch.js";
import type { Repository } from "./repository.js";
import { runGit } from "./run.js";
import { startingTrees } from "./starting-trees.js";

/** Take the place of a blob's id for what is no regular file. */
export const SUBMODULE = "submodule";
export const SYMLINK = "symlink";

/** Two commits. With no older one, every file of the newer is new. */
export type CommitPair = readonly [older: string | undefined, newer: string];

/** Called for each path that differs in a pair. A side is undefined where nothing is at the path. */
type VisitChange = (
  pair: number,
  path: string,
  before: string | undefined,
  after: string | undefined,
) => void;

interface DiffRequest {
  readonly pairs: readonly CommitPair[];
  /** Files and folders. Absent for whole trees. */
  readonly paths: readonly string[] | undefined;
  readonly visit: VisitChange;
}

const EMPTY_TREES: Readonly<Record<number, string>> = {
  40: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  64: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};
/** Windows takes no longer command line than about 32,000 characters. */
const LONGEST_PATH_LIST = 16_000;
const COLON = 0x3a;

export function fitsCommandLine(paths: readonly string[]): boolean {
  return paths.reduce((length, path) => length + path.length + 1, 0) < LONGEST_PATH_LIST;
}

/** Git tests each entry of a tree against each pathspec, so more of them cost more than the files that they leave out. */
const MOST_PATHSPECS = 100;

/** These paths, or folders above them. Empty for the whole tree. */
export function pathspecsFor(paths: readonly string[]): readonly string[] {
  if (paths.includes("")) return [];
  if (paths.length <= MOST_PATHSPECS && fitsCommandLine(paths)) return paths;
  const parts = paths.map((path) => path.split("/"));
  const depth = parts.reduce((most, { length }) => Math.max(most, length), 0);
  return pathspecsFor([...new Set(parts.map((names) => names.slice(0, depth - 1).join("/")))]);
}

/** Streams the differences of many pairs from one git process. `paths` only saves time: others may be visited too. */
export const diffTrees = batched(async (repository: Repository, requests: readonly DiffRequest[]) => {
  const commits = requests.map(({ pairs }) => [...new Set(pairs.flat().flatMap((id) => id ?? []))]);
  const [sample] = commits.flat();
  if (sample === undefined) return;
  const empty = EMPTY_TREES[sample.length] ?? "";
  const starts = await startingTrees(
    repository,
    requests.map(({ paths = [""] }, at) => ({ paths, commits: commits[at] ?? [] })),
  );
  const askers = new Map<string, (readonly [VisitChange, number, string])[]>();
  for (const [at, { pairs, visit }] of requests.entries()) {
    const { prefix, treeOf } = starts[at]!;
    for (const [index, [older = "", newer]] of pairs.entries()) {
      const line = `${treeOf.get(older) ?? empty} ${treeOf.get(newer)}`;
      const sharing = askers.get(line) ?? [];
      sharing.push([visit, index, prefix]);
      askers.set(line, sharing);
    }
  }
  const paths = [...new Set(starts.flatMap((start) => start.paths))];
  const lists = [...askers.values()];
  await runGit(
    repository.root,
    [
      "diff-tree",
      "--stdin",
      "-r",
      "-z",
      "--raw",
      "--no-renames",
      "--no-abbrev",
      "--ignore-submodules=none",
      "--",
      ...pathspecsFor(paths),
    ],
    {
      input: [...askers.keys()],
      onOutput: diffSplitter(empty.length, (line, path, before, after) => {
        for (const [visit, pair, prefix] of lists[line] ?? []) visit(pair, prefix + path, before, after);
      }),
    },
  );
});

/** Whether a commit has a file at a path, or any under it. */
export async function hasPath(repository: Repository, commit: string, path: string): Promise<boolean> {
  let isThere = false;
  await diffTrees(repository, {
    pairs: [[undefined, commit]],
    paths: [path],
    visit: (_pair, found) => (isThere ||= isAtOrUnder(found, path)),
  });
  return isThere;
}

/** What a repository's first commit is compared with. */
export async function emptyTree(root: string): Promise<string> {
  return (
    EMPTY_TREES[(await runGit(root, ["rev-parse", "--show-object-format"])).includes("256") ? 64 : 40] ?? ""
  );
}

/** Each pair's line is echoed, and then each change is ":mode mode id id status\0path\0". */
function diffSplitter(idLength: number, visit: VisitChange): (chunk: Buffer) => void {
  let line = -1;
  let rest: Buffer = Buffer.alloc(0);
  return (chunk) => {
    const output = Buffer.concat([rest, chunk]);
    const entry = (mode: number, id: number): string | undefined => {
      const kind = output.toString("latin1", mode, mode + 2);
      if (kind === "10") return output.toString("latin1", id, id + idLength);
      return kind === "00" ? undefined : kind === "16" ? SUBMODULE : SYMLINK;
    };
    let at = 0;
    while (at < output.length) {
      const isChange = output[at] === COLON;
      const headEnd = output.indexOf(isChange ? 0 : 0x0a, at);
      const end = isChange && headEnd !== -1 ? output.indexOf(0, headEnd + 1) : headEnd;
      if (end === -1) break;
      if (!isChange) line++;
      else
        visit(
          line,
          output.toString("utf8", headEnd + 1, end),
          entry(at + 1, at + 15),
          entry(at + 8, at + 16 + idLength),
        );
      at = end + 1;
    }
    rest = output.subarray(at);
  };
}
