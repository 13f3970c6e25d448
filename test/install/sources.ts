import { spawnSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { PACKAGE_ROOT, Scratch } from "../../scripts/lib/scratch.mjs";
import { folder } from "../helpers.js";

/** With the checkout's own programs off the PATH, so that only what was installed can run. */
export const OUTSIDE = {
  PATH: (process.env.PATH ?? "")
    .split(delimiter)
    .filter((entry) => !entry.startsWith(PACKAGE_ROOT))
    .join(delimiter),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};

export const isInstalled = (program) => spawnSync(program, ["--version"]).status === 0;

export function npm(project, ...args) {
  const result = project.run("npm", args, OUTSIDE);
  expect(result).toMatchObject({ status: 0 });
  return result.stdout;
}

export function tarball() {
  const out = folder();
  const { stdout } = new Scratch(PACKAGE_ROOT, "").run(process.execPath, ["scripts/pack.mjs", out.dir]);
  return out.path(stdout.trim());
}

export function runtimeTarball() {
  const out = folder();
  return out.path(npm(out, "pack", join(PACKAGE_ROOT, "dist/runtime")).trim());
}

/** Today's files, committed or not, without anything built or installed. */
export function sourceCopy() {
  const copy = folder();
  const files = new Scratch(PACKAGE_ROOT, "")
    .git("ls-files", "--cached", "--others", "--exclude-standard")
    .split("\n");
  for (const file of files.filter((name) => existsSync(PACKAGE_ROOT + name)))
    cpSync(PACKAGE_ROOT + file, copy.path(file));
  return copy;
}

export function sourceRepository() {
  const copy = sourceCopy().init().commit("chore: copy");
  return { url: pathToFileURL(copy.dir).href, commit: copy.git("rev-parse", "HEAD") };
}
