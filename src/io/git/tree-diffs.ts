import { batched } from "./batch.js";
import { fetchMissing } from "./objects.js";
import type { Repository } from "./repository.js";
import { GitError, runGit } from "./run.js";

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

/** Streams the differences of many pairs from one git process. `paths` only saves time: others may be visited too. */
export const diffTrees = batched(async (repository: Repository, requests: readonly DiffRequest[]) => {
  const commits = [...new Set(requests.flatMap(({ pairs }) => pairs.flat().flatMap((id) => id ?? [])))];
  if (commits.length === 0) return;
  const treeOf = await rootTrees(repository, commits);
  await fetchMissing(repository, [...new Set(treeOf.values())]);
  const empty = EMPTY_TREES[commits[0]?.length ?? 0] ?? "";
  const askers = new Map<string, (readonly [VisitChange, number])[]>();
  for (const { pairs, visit } of requests) {
    for (const [index, [older = "", newer]] of pairs.entries()) {
      const line = `${treeOf.get(older) ?? empty} ${treeOf.get(newer)}`;
      const sharing = askers.get(line) ?? [];
      sharing.push([visit, index]);
      askers.set(line, sharing);
    }
  }
  const paths = [...new Set(requests.flatMap((request) => request.paths ?? [""]))];
  const only = paths.includes("") || !fitsCommandLine(paths) ? [] : paths;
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
      ...only,
    ],
    {
      input: [...askers.keys()],
      onOutput: diffSplitter(empty.length, (line, path, before, after) => {
        for (const [visit, pair] of lists[line] ?? []) visit(pair, path, before, after);
      }),
    },
  );
});

/** What a repository's first commit is compared with. */
export async function emptyTree(root: string): Promise<string> {
  return (
    EMPTY_TREES[(await runGit(root, ["rev-parse", "--show-object-format"])).includes("256") ? 64 : 40] ?? ""
  );
}

async function rootTrees({ root }: Repository, commits: readonly string[]): Promise<Map<string, string>> {
  const output = await runGit(root, ["rev-list", "--no-walk", "--format=%T", "--encoding=UTF-8", "--stdin"], {
    input: commits,
  });
  const trees = new Map(
    Array.from(output.matchAll(/^commit (\w+)\n(\w+)/gm), ([, id = "", tree = ""]) => [id, tree]),
  );
  if (trees.size < commits.length) throw new GitError("the tree of a tag is missing from this clone");
  return trees;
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
