import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { AuditScope } from "../../claims/annotations/audit-annotations.js";
import { addedLines } from "../../io/git/added-lines.js";
import type { Repository } from "../../io/git/repository.js";
import { InputError } from "../../io/input-error.js";
import type { Listing } from "../../io/read/listing.js";
import { isAtOrUnder, isInside, pathFrom, rootPath, type Folders } from "../../io/read/location.js";

export interface ScopeOptions {
  /** Files and folders, from `cwd`. By default every tracked file. */
  readonly paths?: readonly string[] | undefined;
  /** Keep to the lines added since this ref. */
  readonly base?: string | undefined;
}

export async function auditScope(
  folders: Folders,
  repository: Repository,
  listing: Listing,
  { paths = [], base }: ScopeOptions,
): Promise<AuditScope> {
  return {
    paths: paths.map((path) => trackedPath(folders, listing, path)),
    lines: base === undefined ? undefined : await addedLines(repository, base),
  };
}

/** From the root. A path with nothing to check is an error, since the audit would pass over it. */
function trackedPath(folders: Folders, listing: Listing, path: string): string {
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
