import type { Repository } from "./repository.js";
import { records, runGit } from "./run.js";

/** Every file that git does not ignore, by its path from the root, and whether git tracks it. */
export interface Listing extends ReadonlyMap<string, boolean> {
  /** The tracked files that git does not keep in the work tree, as in a sparse checkout. */
  readonly skipped?: ReadonlySet<string>;
}

/** Windows takes no longer command line than about 32,000 characters. */
const LONGEST_PATH_LIST = 16_000;

/** `wanted` only saves time: other files may be listed too. */
export async function listWorkTree({ root }: Repository, wanted: readonly string[] = []): Promise<Listing> {
  const only = wanted.join(" ").length > LONGEST_PATH_LIST ? [] : wanted;
  const list = ["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", "--", ...only];
  const files = new Map<string, boolean>();
  const skipped = new Set<string>();
  for (const entry of records(await runGit(root, list), "\0")) {
    const path = entry.slice(2);
    files.set(path, !entry.startsWith("?"));
    if (entry.startsWith("S")) skipped.add(path);
  }
  return Object.assign(files, { skipped });
}

export async function isSparse({ root }: Repository): Promise<boolean> {
  const setting = await runGit(root, ["config", "--type=bool", "--default=false", "core.sparseCheckout"]);
  return setting.trim() === "true";
}
