// Scratch repositories with real git, for the tests, the demo and the benchmarks.
import { execFileSync, spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(PACKAGE_ROOT, "dist/bin/release-floors.cjs");

/** What would make a run depend on the machine or the CI system that it is on. */
const AMBIENT =
  /^(?:GIT_|GITHUB_|GITLAB_|CI$|CI_|npm_(?:lifecycle|package|new|command|config_local_prefix)|COLUMNS|NO_COLOR|FORCE_COLOR|VITEST|NODE_ENV|NODE_EXTRA_CA_CERTS)/i;

export const ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !AMBIENT.test(name))),
  GIT_CONFIG_GLOBAL: join(PACKAGE_ROOT, "scripts/lib/scratch.gitconfig"),
  GIT_CONFIG_NOSYSTEM: "1",
};

export class Scratch {
  /** A new folder under a parent of its own, which also has room for a remote, clones and node_modules. */
  static create(name = "project") {
    const parent = realpathSync.native(mkdtempSync(join(tmpdir(), "release-floors-")));
    mkdirSync(join(parent, name));
    return new Scratch(join(parent, name), parent);
  }

  constructor(dir, parent) {
    this.dir = dir;
    this.cwd = dir;
    this.parent = parent;
  }

  path(file) {
    return join(this.dir, file);
  }

  sub(folder) {
    return new Scratch(this.path(folder), this.parent);
  }

  /** Takes text, bytes, data to write as JSON, or null to delete. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      const path = this.path(file);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path);
      else if (typeof content === "string" || Buffer.isBuffer(content)) writeFileSync(path, content);
      else writeFileSync(path, `${JSON.stringify(content, undefined, 2)}\n`);
    }
    return this;
  }

  read(file) {
    return readFileSync(this.path(file), "utf8");
  }

  git(...args) {
    return execFileSync("git", args, {
      cwd: this.dir,
      env: ENVIRONMENT,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    }).trimEnd();
  }

  init() {
    this.git("init", "--quiet", "--template=");
    return this;
  }

  commit(message, files = {}) {
    this.write(files).git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", message);
    return this;
  }

  addRemote() {
    this.git("init", "--quiet", "--bare", "--template=", join(this.parent, "remote.git"));
    this.git("remote", "add", "origin", join(this.parent, "remote.git"));
    this.git("push", "--quiet", "--tags", "--set-upstream", "origin", "main");
    return this;
  }

  /** Makes this build and the named tools importable, as if they were installed. */
  link(...packages) {
    const modules = join(this.parent, "node_modules");
    for (const name of ["release-floors", ...packages]) {
      mkdirSync(dirname(join(modules, name)), { recursive: true });
      symlinkSync(
        name === "release-floors" ? PACKAGE_ROOT : join(PACKAGE_ROOT, "node_modules", name),
        join(modules, name),
        "junction",
      );
    }
    const bin = join(modules, ".bin");
    mkdirSync(bin);
    writeFileSync(join(bin, "release-floors"), `#!/bin/sh\nexec node "${CLI}" "$@"\n`, { mode: 0o755 });
    writeFileSync(join(bin, "release-floors.cmd"), `@node "${CLI}" %*\r\n`);
    return this;
  }

  run(command, args, env = {}) {
    const bins = [join(this.parent, "node_modules/.bin"), join(PACKAGE_ROOT, "node_modules/.bin")];
    const { status, signal, stdout, stderr, error } = spawnSync(command, args, {
      cwd: this.dir,
      env: { ...ENVIRONMENT, PATH: [...bins, process.env.PATH].join(delimiter), ...env },
      encoding: "utf8",
      maxBuffer: 1 << 28,
      shell: command === "npm" && process.platform === "win32",
    });
    if (error) throw error;
    return { status, signal, stdout, stderr, output: stdout + stderr };
  }

  cli(args = [], env = {}) {
    return this.run(process.execPath, [CLI, ...args], env);
  }

  /** Runs an installed tool's own bin. */
  tool(name, args, env = {}) {
    const folder = join(PACKAGE_ROOT, "node_modules", name);
    const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return this.run(
      process.execPath,
      [join(folder, typeof bin === "string" ? bin : Object.values(bin)[0]), ...args],
      env,
    );
  }

  remove() {
    rmSync(this.parent, { recursive: true, force: true });
  }
}

/** Builds a long history in one git process. Each commit is `{ message, files, tag, branch, from, merge }`, the last two counting from 1. */
export function importHistory(scratch, commits) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const parts = [];
  let mark = 0;
  for (const {
    message = "chore: work",
    files = {},
    tag,
    annotated = true,
    branch = "main",
    from,
    merge,
  } of commits) {
    const person = `Scratch <scratch@example.invalid> ${1_600_000_000 + ++mark * 60} +0000`;
    let text = `commit refs/heads/${branch}\nmark :${mark}\ncommitter ${person}\n${data(message)}${from ? `from :${from}\n` : ""}`;
    if (merge) text += `merge :${merge}\n`;
    for (const [file, content] of Object.entries(files)) {
      text += content === null ? `D ${file}\n` : `M 100644 inline ${file}\n${data(content)}`;
    }
    if (tag)
      text += annotated
        ? `tag ${tag}\nfrom :${mark}\ntagger ${person}\n${data(tag)}`
        : `reset refs/tags/${tag}\nfrom :${mark}\n\n`;
    parts.push(Buffer.from(text));
  }
  execFileSync("git", ["fast-import", "--quiet"], {
    cwd: scratch.dir,
    env: ENVIRONMENT,
    input: Buffer.concat(parts),
  });
  scratch.git("reset", "--quiet", "--hard");
  return scratch;
}
