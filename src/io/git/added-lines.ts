import { InputError } from "../input-error.js";
import { FETCH_REMEDY } from "./objects.js";
import type { Repository } from "./repository.js";
import { GitError, runGit } from "./run.js";
import { emptyTree } from "./tree-diffs.js";

/** The first and last line of each run, counted from 1, by the file's path from the root. */
export type AddedLines = ReadonlyMap<string, readonly (readonly [number, number])[]>;

const DIFF = [
  "-c",
  "core.quotePath=false",
  "diff-index",
  "--unified=0",
  "--text",
  "--find-renames",
  // A deleted file adds nothing, and the clone may lack its content.
  "--diff-filter=d",
  "--dst-prefix=b/",
];

/** The lines that the index adds to HEAD. */
export async function stagedLines(repository: Repository): Promise<AddedLines> {
  return linesAdded(repository, ["--cached", repository.head ?? (await emptyTree(repository.root))]);
}

/** The commit at which HEAD branched from a ref. */
export async function forkFrom({ root }: Repository, base: string): Promise<string> {
  const ask = async (...args: string[]): Promise<string> =>
    (await runGit(root, args, { mayFindNothing: true })).trim();
  const commit = await ask("rev-parse", "--quiet", "--verify", "--end-of-options", `${base}^{commit}`);
  if (commit === "")
    throw new InputError(`--base ${JSON.stringify(base)} is not a commit in this clone. Fetch it first.`);
  const fork = await ask("merge-base", commit, "HEAD");
  if (fork === "") throw new InputError(`--base ${JSON.stringify(base)} shares no history with HEAD.`);
  return fork;
}

/** The lines that the work tree has gained since a commit. */
export function addedLines(repository: Repository, commit: string): Promise<AddedLines> {
  return linesAdded(repository, [commit]);
}

async function linesAdded({ root, promisor }: Repository, against: readonly string[]): Promise<AddedLines> {
  // With another sign for added lines, none of them can look like a file's header.
  const patch = await runGit(root, [...DIFF, "--output-indicator-new=>", ...against, "--"], {
    readsIndex: against.includes("--cached"),
    online: promisor !== undefined,
  }).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
    const remedy = promisor === undefined ? "Check the clone: git fsck" : FETCH_REMEDY;
    throw new InputError(
      `audit cannot tell which lines are new, since git could not compare the changed files (${error.message}). ${remedy}`,
    );
  });
  const added = new Map<string, [number, number][]>();
  let runs: [number, number][] = [];
  for (const [, name, start, count = "1"] of patch.matchAll(
    /(?<=\n)(?:\+\+\+ ([^\t\n]*)|@@ \S+ \+(\d+)(?:,(\d+))?)/g,
  )) {
    if (name !== undefined) added.set(unquote(name).slice("b/".length), (runs = []));
    else if (count !== "0") runs.push([Number(start), Number(start) + Number(count) - 1]);
  }
  return added;
}

const ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  t: "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
};

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\(\d{3}|.)/g, (_escape, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}
