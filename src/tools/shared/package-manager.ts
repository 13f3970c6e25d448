import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../io/input-error.js";
import { locateFolders, type Folders } from "../../io/read/location.js";
import { readPackageJson } from "../../io/read/package-json.js";
import { child, stringOf } from "../../io/syntax/tree.js";
import { foldersUp } from "../../releases/version-files/find-file.js";
import { dependsOn } from "./package-scripts.js";

/** How a project installs and runs this tool, for the commands that are printed. */
export interface PackageManager {
  readonly name: string;
  /** What goes before an installed program's name. */
  readonly exec: string;
  /** For a CI machine that has only Node. */
  readonly install: string;
}

const NPM = {
  name: "npm",
  exec: "npx ",
  install: "npm ci",
  lockfiles: ["package-lock.json", "npm-shrinkwrap.json"],
};
const MANAGERS = [
  {
    name: "pnpm",
    exec: "pnpm exec ",
    install: "corepack enable && pnpm install",
    lockfiles: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
  },
  { name: "yarn", exec: "yarn ", install: "corepack enable && yarn install", lockfiles: ["yarn.lock"] },
  {
    name: "bun",
    exec: "bun run ",
    install: "npm install --global bun && bun install",
    lockfiles: ["bun.lock", "bun.lockb"],
  },
  NPM,
];

/** With no package.json, npx would fetch whatever the registry has under this name. */
const GLOBAL_INSTALL: PackageManager = {
  name: "npm",
  exec: "",
  install: "npm install --global ./release-floors.tgz # the path or URL of the tarball that you installed",
};

export async function findPackageManager(folders: Folders): Promise<PackageManager> {
  let hasPackageJson = false;
  for (const cwd of foldersUp(folders)) {
    const packageJson = await readPackageJson({ cwd, root: folders.root });
    hasPackageJson ||= packageJson !== undefined;
    const declared = stringOf(child(packageJson?.root, "packageManager"))?.split("@")[0];
    const locked = MANAGERS.find(({ lockfiles }) => lockfiles.some((file) => existsSync(join(cwd, file))));
    const found = MANAGERS.find(({ name }) => name === declared) ?? locked;
    if (found !== undefined && (found !== NPM || locked === NPM)) return found;
  }
  return hasPackageJson ? { ...NPM, install: "npm install" } : GLOBAL_INSTALL;
}

/** What goes before this tool's name in a shell: a project's own dependency is not on the PATH. */
export async function findRunner(folder: string): Promise<string> {
  const folders = locateFolders(folder);
  try {
    for (const cwd of foldersUp(folders))
      if (dependsOn(await readPackageJson({ cwd, root: folders.root }), "release-floors"))
        return (await findPackageManager(folders)).exec;
  } catch (error) {
    // A package.json that the command never needed must not hide its findings.
    if (!(error instanceof InputError)) throw error;
  }
  return "";
}
