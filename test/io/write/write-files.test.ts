import { execFile } from "node:child_process";
import fs, { chmodSync, existsSync, statSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI } from "../../../scripts/lib/scratch.mjs";
import { putBack, writeFiles } from "../../../src/io/write/write-files.js";
import { add, check, cut, init } from "../../../src/tooling.js";
import { bump, folder, IS_WINDOWS, released, snapshot, table } from "../../helpers.js";

const PRELOAD = ["--require", fileURLToPath(new URL("interrupt.cjs", import.meta.url)), CLI];
const CONFIG = { mirrors: "docs/*", placeholders: [{ token: "SOON", files: "docs/*" }] };

function manyFiles() {
  const docs = ["a", "b", "c", "d"].map((name) => [`docs/${name}`, "1.5.0 floor:zip\nSOON\n"]);
  const project = released({
    ...table({ zip: "1.5.0" }),
    "release-floors.json": CONFIG,
    ...Object.fromEntries(docs),
  });
  return bump(project, "1.4.1", "zip");
}

const interrupted = (project, interrupt) =>
  project.run(process.execPath, [...PRELOAD, "--apply"], { INTERRUPT: JSON.stringify(interrupt) });

test("after SIGKILL at any point every file is whole, and the same command finishes the job", async () => {
  const project = manyFiles();
  const before = snapshot(project);
  await cut(project);
  const after = snapshot(project);

  const changedAtKill = new Set();
  for (let nth = 1; interrupted(project.write(before), { nth, action: "kill" }).status !== 0; nth++) {
    const killed = snapshot(project);
    const changed = Object.keys(before).filter((file) => killed[file] !== before[file]);
    expect(changed.map((file) => killed[file])).toEqual(changed.map((file) => after[file]));
    changedAtKill.add(changed.length);
    expect((await cut(project)).ok).toBe(true);
    expect(snapshot(project)).toEqual(after);
  }
  expect([...changedAtKill]).toEqual([0, 1, 2, 3, 4, 5]);
});

test.each([
  ["writeFileSync", 1, "docs/a"],
  ["writeFileSync", 4, "docs/d"],
  ["renameSync", 3, "docs/c"],
  ["renameSync", 5, "src/floors.ts"],
])("when %s number %i fails, everything is put back", (call, nth, file) => {
  const project = manyFiles();
  const before = snapshot(project);
  expect(interrupted(project, { call, nth, action: "fail" })).toMatchObject({
    status: 2,
    stderr: `release-floors: ${file}: this file was not written: ENOSPC: no space left on device. Nothing was changed. Run the command again.\n`,
  });
  expect(snapshot(project)).toEqual(before);
});

test.each(["rmSync", "renameSync"])(
  "a file that is edited after the plan, at %s, is not overwritten",
  (call) => {
    const project = manyFiles();
    const before = snapshot(project);
    expect(interrupted(project, { call, nth: 1, action: "edit", file: "docs/c" })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("docs/c: this file was not written: it changed after it was read"),
    });
    expect(snapshot(project)).toEqual({ ...before, "docs/c": `${before["docs/c"]}typed meanwhile\n` });
  },
);

test.skipIf(IS_WINDOWS).each([
  ["writeFileSync", 2],
  ["renameSync", 3],
])("Ctrl-C at %s number %i changes nothing and leaves nothing behind", (call, nth) => {
  const project = manyFiles();
  const before = snapshot(project);
  expect(interrupted(project, { call, nth, action: "ctrlC" }).signal).toBe("SIGINT");
  expect(snapshot(project)).toEqual(before);
});

test("two cuts at once do not mix", async () => {
  const project = manyFiles().write({ "../notes": "zip" });
  project.git("reset", "--hard");
  const env = { ...process.env, INTERRUPT: JSON.stringify({ call: "renameSync", nth: 1, action: "dawdle" }) };
  const start = (version) =>
    new Promise((done) => {
      const args = [...PRELOAD, "--apply", "--release", version, "--notes-file", "../notes"];
      execFile(process.execPath, args, { cwd: project.dir, env }, (error) => done(error ? [] : [version]));
    });
  const winners = (await Promise.all(["1.4.1", "2.0.0"].map(start))).flat();
  expect(winners).toHaveLength(1);
  expect([...new Set(project.git("grep", "-hoE", "[0-9]+[.][0-9.]+", "docs", "src").split("\n"))]).toEqual(
    winners,
  );
  expect(project.git("ls-files", "--others")).toBe("");
});

describe("the writer", () => {
  const write = (project, file, before, after) => ({ file, path: project.path(file), before, after });

  test("waits for a living writer and then gives up, but sweeps a dead one's lock", async () => {
    const lock = `.release-floors-${process.ppid}-0.lock`;
    const project = folder({ a: "old", [lock]: "", ".release-floors-999999999-0.lock": "" });
    await expect(writeFiles(project.dir, [write(project, "a", "old", "new")])).rejects.toThrow(
      `${lock}: another release-floors is writing`,
    );
    expect(snapshot(project)).toEqual({ a: "old", [lock]: "" });
    await writeFiles(project.write({ [lock]: null, ".release-floors-999999999-0.lock": "" }).dir, []);
    expect(snapshot(project)).toEqual({ a: "old" });
  });

  test("takes back a file that it made, and never replaces one that appeared", async () => {
    const project = folder({ a: "old", c: "theirs" });
    const writes = [
      write(project, "a", "old", "new"),
      write(project, "b", undefined, "new"),
      write(project, "c", undefined, "new"),
    ];
    await expect(writeFiles(project.dir, writes)).rejects.toThrow(
      /^c: .*changed after it was read\. Nothing was changed/,
    );
    expect(snapshot(project)).toEqual({ a: "old", c: "theirs" });
  });

  test("renames no file until all are synced, and none if a sync fails", async () => {
    const project = folder({ a: "old", b: "old" });
    const fsync = fs.fsync;
    const spy = vi
      .spyOn(fs, "fsync")
      .mockImplementationOnce(fsync)
      .mockImplementationOnce((_descriptor, done) => {
        setTimeout(() => done(new Error(`EIO while a says ${project.read("a")}`)), 20);
      });
    onTestFinished(() => spy.mockRestore());
    await expect(
      writeFiles(
        project.dir,
        ["a", "b"].map((file) => write(project, file, "old", "new")),
      ),
    ).rejects.toThrow(/^b: .*EIO while a says old/);
    expect(snapshot(project)).toEqual({ a: "old", b: "old" });
  });

  test("names the files that it could not put back", async () => {
    const project = folder({ a: "old", b: "old" });
    const rename = fs.renameSync;
    const spy = vi
      .spyOn(fs, "renameSync")
      .mockImplementation(() => {
        throw new Error("EIO");
      })
      .mockImplementationOnce(rename);
    onTestFinished(() => spy.mockRestore());
    await expect(
      writeFiles(
        project.dir,
        ["a", "b"].map((file) => write(project, file, "old", "new")),
      ),
    ).rejects.toThrow(/^b: .*could not be put back: a\.$/);
    expect(snapshot(project)).toEqual({ a: "new", b: "old" });
  });

  test.skipIf(process.getuid?.() !== 0)("run by root, leaves a file with its owner", async () => {
    const project = folder({ a: "old" });
    fs.chownSync(project.path("a"), 1234, 1234);
    await writeFiles(project.dir, [write(project, "a", "old", "new")]);
    expect(statSync(project.path("a"))).toMatchObject({ uid: 1234, gid: 1234 });
  });

  test("does not put back over someone's later edit", () => {
    const project = folder({ a: "new", b: "theirs", c: "old" });
    expect(putBack(["a", "b", "c"].map((file) => write(project, file, "old", "new")))).toEqual(["b"]);
    expect(snapshot(project)).toEqual({ a: "old", b: "theirs", c: "old" });
  });

  test.skipIf(IS_WINDOWS)("keeps a mode that the umask would narrow", async () => {
    const project = folder({ a: "old" });
    chmodSync(project.path("a"), 0o777);
    await writeFiles(project.dir, [write(project, "a", "old", "new")]);
    expect(statSync(project.path("a")).mode & 0o777).toBe(0o777);
  });

  test.each(["../a", ".git/config", "new/../../a"])("refuses %s", async (file) => {
    const project = folder().init();
    await expect(writeFiles(project.dir, [write(project, file, undefined, "new")])).rejects.toThrow(
      /outside the repository/,
    );
  });
});

describe.skipIf(IS_WINDOWS)("nothing outside the repository is written", () => {
  const OUTSIDE = {
    "../outside/floors.json": { zip: { since: "next", keyword: "zip" } },
    "../outside/a": "SOON",
  };

  test.each([
    ["a table by its path", { table: "../outside/floors.json" }, "../outside", "link"],
    ["a table through a linked folder", { table: "link/floors.json" }, "../outside", "link"],
    ["a linked table", { table: "link.json" }, "../outside/floors.json", "link.json"],
    [
      "a linked file with a placeholder",
      { placeholders: [{ token: "SOON", files: "link" }] },
      "../outside/a",
      "link",
    ],
  ])("%s", async (_what, config, target, link) => {
    const project = released({ ...OUTSIDE, "release-floors.json": config });
    symlinkSync(target, project.path(link));
    const before = snapshot(project.commit("chore: link").sub("../outside"));
    await expect(cut({ cwd: project.dir, release: "1.5.0", notes: "zip" })).rejects.toThrow(
      /outside the repository/,
    );
    await add({ cwd: project.dir, name: "tar", keyword: ["tar"] }).catch(() => {});
    expect(snapshot(project.sub("../outside"))).toEqual(before);
  });

  test("a new table under a linked folder", async () => {
    const project = released({ ...OUTSIDE, "release-floors.json": { table: "link/new/floors.json" } });
    symlinkSync("../outside", project.path("link"));
    await expect(init(project)).rejects.toThrow(/outside the repository/);
    expect(existsSync(project.path("../outside/new"))).toBe(false);
  });

  test("a link that stands where a staging file goes", async () => {
    const project = manyFiles().write(OUTSIDE);
    interrupted(project, { call: "renameSync", nth: 1, action: "kill" });
    for (const staged of Object.keys(snapshot(project)).filter((file) => file.endsWith(".tmp"))) {
      symlinkSync(project.path("../outside/a"), project.write({ [staged]: null }).path(staged));
    }
    await cut(project);
    expect([(await check(project)).ok, project.read("../outside/a")]).toEqual([true, "SOON"]);
  });
});
