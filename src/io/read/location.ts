import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { openRepository, type Repository } from "../git/repository.js";
import { GitError } from "../git/run.js";
import { refuseOldGit } from "../git/version.js";
import { InputError } from "../input-error.js";

export interface Folders {
  /** The project's folder. Paths in the config and in reports are relative to it. */
  readonly cwd: string;
  /** The top of the repository, or the project's folder when there is none. Nothing outside it is written. */
  readonly root: string;
}

export interface Location extends Folders {
  /** Absent outside a repository, and an error where there is one that git cannot open. */
  readonly git: Promise<Repository | GitError | undefined>;
}

/** Starts git at once, so that it runs while files are being read. */
export function locateProject(folder = "."): Location {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError("there is no such folder.", folder);
  const cwd = realpathSync.native(folder);
  const root = repositoryRoot(cwd);
  if (root === undefined) return { cwd, root: cwd, git: Promise.resolve(undefined) };
  const git = Promise.all([openRepository(root), refuseOldGit(root)]).then(([repository]) => repository);
  // A command that ends before it needs git never awaits it.
  git.catch(() => {});
  return { cwd, root, git };
}

function repositoryRoot(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryRoot(dirname(folder));
}

export async function repositoryOf({ git }: Location): Promise<Repository | undefined> {
  const repository = await git;
  return repository instanceof GitError ? undefined : repository;
}

/** A path from a folder, with forward slashes, as git and globs write it. */
export function pathFrom(folder: string, path: string): string {
  const inside = path.startsWith(folder + sep) ? path.slice(folder.length + 1) : relative(folder, path);
  return sep === "/" ? inside : inside.replaceAll(sep, "/");
}

/** A path from the project's folder, as a path from the root. */
export function rootPath({ cwd, root }: Folders, file: string): string {
  return pathFrom(root, resolve(cwd, file));
}

/** Whether a path from the root is the repository's own content, and not outside it or in git's folder. */
export function isInside(pathFromRoot: string): boolean {
  return !isAbsolute(pathFromRoot) && !/^\.\.(?:\/|$)|(?:^|\/)\.git(?:\/|$)/i.test(pathFromRoot);
}

/** Both are paths from the root, which is itself the empty path. */
export function isAtOrUnder(file: string, path: string): boolean {
  return path === "" || file === path || file.startsWith(`${path}/`);
}

/** The folders that a path from the root is in, nearest first and the root last. */
export function foldersOf(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1))
    folders.push(path.slice(0, end));
  return [...folders, ""];
}

/** Whether a path from the root is a listed file, or a folder that contains one. */
export function isListed(listing: ReadonlyMap<string, unknown>, path: string): boolean {
  return listing.has(path) || [...listing.keys()].some((file) => isAtOrUnder(file, path));
}

/** A folder's path from the top of its repository. Empty where there is no such folder or no repository. */
export function folderInRepository(folder = "."): string {
  if (!existsSync(folder)) return "";
  const { cwd, root } = locateFolders(folder);
  return pathFrom(root, cwd);
}

/** Does not start git. */
export function locateFolders(folder: string): Folders {
  const cwd = realpathSync.native(folder);
  return { cwd, root: repositoryRoot(cwd) ?? cwd };
}
