import {
  chmodSync,
  chownSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { changelog, folder, IS_WINDOWS } from "../helpers.js";

const IS_ROOT = process.geteuid?.() === 0;
const AS_BUILT = { status: 0, stderr: "", stdout: expect.stringContaining("All holds") };
const AS_ALTERED = { status: 0, stdout: expect.stringContaining("ALL HOLDS") };

/** A copy of the command line with no cache yet. */
function install() {
  const project = folder({ "floors.json": {}, ...changelog({ "1.0.0": "First." }) });
  const bin = project.path("../tool/dist/bin");
  cpSync(`${PACKAGE_ROOT}dist/bin`, bin, { recursive: true, filter: (path) => !path.endsWith(".cache") });
  cpSync(`${PACKAGE_ROOT}package.json`, project.path("../tool/package.json"));
  const run = (env = {}) => project.run(process.execPath, [`${bin}/release-floors.cjs`], env);
  const caches = () => readdirSync(bin).filter((name) => name.endsWith(".cache"));
  return {
    bin,
    run,
    caches,
    main: `${bin}/main.cjs`,
    cache: `${bin}/main.cjs.check.${process.version}.cache`,
  };
}

/** An install whose cache was made from other code of the same length, which is all that V8 itself checks. */
function withStaleCache() {
  const tool = install();
  const original = readFileSync(tool.main, "utf8");
  writeFileSync(tool.main, original.replaceAll("All holds", "ALL HOLDS"));
  expect(tool.run()).toMatchObject(AS_ALTERED);
  writeFileSync(tool.main, original);
  return tool;
}

/** The same, with the checksum that the real code's cache would have. */
function withForgedCache() {
  const tool = withStaleCache();
  const source = `(function (exports, require, module, __filename, __dirname, importModule) {${readFileSync(tool.main, "utf8")}\n})`;
  const seed = crc32(source, crc32([process.versions.v8, process.arch, process.execPath].join()));
  const bytes = readFileSync(tool.cache);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4), seed), bytes.length - 4);
  writeFileSync(tool.cache, bytes);
  expect(tool.run()).toMatchObject(AS_ALTERED);
  return tool;
}

test("the first run saves a cache, and the next one uses it", () => {
  const { run, cache } = install();
  expect(run()).toMatchObject(AS_BUILT);
  const { mtimeMs } = statSync(cache);
  expect(run()).toMatchObject(AS_BUILT);
  expect(statSync(cache).mtimeMs).toBe(mtimeMs);
});

test("a cache of other code is not run", () => {
  expect(withStaleCache().run()).toMatchObject(AS_BUILT);
});

test("a corrupt cache is replaced", () => {
  const { run, cache } = install();
  run();
  const sound = readFileSync(cache);
  const half = sound.length >> 1;
  for (const bytes of [
    Buffer.alloc(0),
    sound.subarray(0, half),
    Buffer.from(sound).fill(0xff, half, half + 64),
  ]) {
    writeFileSync(cache, bytes);
    expect(run()).toMatchObject(AS_BUILT);
    expect(readFileSync(cache).equals(bytes)).toBe(false);
  }
});

test("a cache that V8 made under other flags is not run", () => {
  expect(withForgedCache().run({ NODE_OPTIONS: "--disallow-code-generation-from-strings" })).toMatchObject(
    AS_BUILT,
  );
});

test("NODE_DISABLE_COMPILE_CACHE turns it off", () => {
  const { run, caches } = install();
  expect(run({ NODE_DISABLE_COMPILE_CACHE: "1" })).toMatchObject(AS_BUILT);
  expect(caches()).toEqual([]);
});

test("where it cannot be saved, nothing is left behind", () => {
  const { run, cache, caches } = install();
  mkdirSync(cache);
  expect(run()).toMatchObject(AS_BUILT);
  expect(caches().filter((name) => name.startsWith("main."))).toHaveLength(1);
});

describe.skipIf(IS_WINDOWS)("with file permissions", () => {
  test("a cache that others could have written is not run", () => {
    const { run, cache } = withForgedCache();
    chmodSync(cache, 0o666);
    expect(run()).toMatchObject(AS_BUILT);
  });

  test("a link in the cache's place is neither followed nor written through", () => {
    const { run, cache } = withForgedCache();
    renameSync(cache, `${cache}.target`);
    symlinkSync(`${cache}.target`, cache);
    const before = readFileSync(`${cache}.target`);
    expect(run()).toMatchObject(AS_BUILT);
    expect(readFileSync(`${cache}.target`).equals(before)).toBe(true);
  });

  test.skipIf(!IS_ROOT)("another user's cache is not run (needs root)", () => {
    const { run, cache } = withForgedCache();
    chownSync(cache, 65534, 65534);
    expect(run()).toMatchObject(AS_BUILT);
  });

  test.skipIf(IS_ROOT)("a read-only install runs without one (needs a user who is not root)", () => {
    const { bin, run, caches } = install();
    chmodSync(bin, 0o555);
    const result = run();
    chmodSync(bin, 0o755);
    expect([result, caches()]).toMatchObject([AS_BUILT, []]);
  });
});
