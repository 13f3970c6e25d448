import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathFrom, type Folders } from "../../../io/read/location.js";
import { foldersUp } from "../../../releases/version-files/find-file.js";
import { notice } from "../../../reporters/catalogue/notices.js";
import type { Notice } from "../../../reporters/notice.js";
import type { Change } from "../../../reporters/report.js";
import type { Manifest } from "../../../rule/requirements/model.js";

/** Each command works from any package of the workspace, and changes no version that is locked. */
const RENEWALS = Object.entries({
  "pnpm-lock.yaml": "pnpm install --lockfile-only",
  "yarn.lock": "yarn install",
  "bun.lock": "bun install",
  "bun.lockb": "bun install",
  "npm-shrinkwrap.json": "npm install --package-lock-only",
  "package-lock.json": "npm install --package-lock-only",
});

/** A lockfile copies the ranges of a workspace's packages, and a frozen install fails once they differ. */
export function lockfileNotices(
  { root }: Folders,
  manifests: readonly Manifest[],
  changes: readonly Change[] = [],
): Notice[] {
  const changed = new Set(changes.map(({ file }) => file));
  const renewals = manifests
    .filter(({ dependency, source }) => dependency !== undefined && changed.has(source.file))
    .flatMap(({ source }) => {
      const lockfiles = foldersUp({ cwd: dirname(source.path), root }).flatMap((folder) =>
        RENEWALS.map(([file, command]) => ({ path: join(folder, file), command })),
      );
      const found = lockfiles.find(({ path }) => existsSync(path));
      return found ? [[found.path, found.command] as const] : [];
    });
  return [...new Map(renewals)].map(([path, command]) =>
    notice("lockfile-stale", { lockfile: pathFrom(root, path), command }),
  );
}
