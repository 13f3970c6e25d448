import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { AuditScope } from "../../../claims/claim-query.js";
import { readFiles } from "../../../history/read-files.js";
import { addedLines, forkFrom, stagedLines } from "../../../io/git/added-lines.js";
import { uncommittedChanges } from "../../../io/git/file-changes.js";
import type { Repository } from "../../../io/git/repository.js";
import { InputError } from "../../../io/input-error.js";
import { LIMITS } from "../../../io/limits.js";
import type { Listing } from "../../../io/read/listing.js";
import { isAtOrUnder, isInside, pathFrom, rootPath, type Folders } from "../../../io/read/location.js";

export interface ScopeOptions {
  /** Files and folders, from `cwd`. By default every tracked file. */
  readonly paths?: readonly string[] | undefined;
  /** Keep to the lines added since this ref. */
  readonly base?: string | undefined;
  /** Keep to the lines that the index adds, as the index has them. */
  readonly staged?: boolean | undefined;
  /** Give a notice for each unjudged annotation. */
  readonly unjudged?: boolean | undefined;
}

export async function auditScope(
  folders: Folders,
  repository: Repository,
  listing: () => Promise<Listing>,
  { paths = [], base, staged, unjudged }: ScopeOptions,
): Promise<AuditScope> {
  const fork = base === undefined ? undefined : await forkFrom(repository, base);
  const [files, stagedNow, lines] = await Promise.all([
    listing(),
    staged ? stagedFiles(repository) : undefined,
    staged ? stagedLines(repository) : fork === undefined ? undefined : addedLines(repository, fork),
  ]);
  return {
    fork: staged ? repository.head : fork,
    paths: paths.map((path) => trackedPath(folders, files, path)),
    staged: stagedNow,
    lines,
    names: unjudged ? "unjudged" : undefined,
  };
}

async function stagedFiles(repository: Repository): Promise<Map<string, Buffer>> {
  const files = (await uncommittedChanges(repository, true)).flatMap(({ path, after }) =>
    after ? { path, blob: after } : [],
  );
  const contents = await readFiles(
    repository,
    files,
    { maxBytes: LIMITS.textBytes, read: (bytes) => bytes },
    undefined,
  );
  return new Map(files.map((file) => [file.path, contents(file) ?? Buffer.alloc(0)]));
}

/** From the root. A path with nothing to check is an error, since the audit would pass over it. */
export function trackedPath(folders: Folders, listing: Listing, path: string): string {
  const absolute = resolve(folders.cwd, path);
  if (!isInside(pathFrom(folders.cwd, absolute)))
    throw new InputError("this path is outside the project. Name its project's folder with --cwd.", path);
  const fromRoot = rootPath(folders, path);
  if (listing.get(fromRoot)) return fromRoot;
  for (const [file, isTracked] of listing) if (isTracked && isAtOrUnder(file, fromRoot)) return fromRoot;
  throw new InputError(
    existsSync(absolute) ? "git does not track this path." : "there is no such file or folder.",
    path,
  );
}
