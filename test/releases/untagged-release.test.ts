import { expect, test } from "vitest";
import { check, cut, repin } from "../../src/tooling.js";
import {
  bump,
  changelog,
  clone,
  packageJson,
  released,
  repository,
  snapshot,
  table,
  verdicts,
} from "../helpers.js";

test("a hotfix tag with no notes is a release, and is asked for no keyword", async () => {
  const project = released(table({ zip: "next" }));
  project.git("tag", "v1.4.1");
  expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.4.1"]);
  expect(await repin(project)).toMatchObject({
    ok: true,
    proven: true,
    newest: "1.4.1",
    notices: [expect.stringContaining("no notes for 1.4.1")],
  });
});

test.each([
  ["next", "1.5.0"],
  ["1.5.0", "1.4.1"],
  ["1.5.0", "2.0.0"],
  ["next", "1.5.0-rc.1"],
])(
  "the pin %s in a bump to %s is unstamped, and the cut works before or after the commit",
  async (zip, version) => {
    const project = bump(released(table({ zip })), version, "zip");
    const expected = [`unstamped zip ${version}`];
    expect(verdicts(await check(project))).toEqual(expected);
    expect(verdicts(await check(project.commit("chore: release")))).toEqual(expected);
    expect(await cut({ cwd: project.dir, ifBumped: true })).toMatchObject({
      ok: true,
      changes: [{ to: version }],
    });
    expect(await check(project)).toMatchObject({ ok: true, proven: true });
    expect(await cut(project)).toMatchObject({ ok: true, changes: [] });
  },
);

test("what was merged after that commit is not part of its release", async () => {
  const project = bump(released(table({ zip: "next" })), "1.5.0", "zip tar").commit("chore: release");
  project.commit("feat: tar", table({ zip: "next", tar: "next" }));
  expect(verdicts(await check(project))).toEqual(["unstamped zip 1.5.0"]);
  expect((await cut(project)).notices).toEqual([expect.stringContaining("left pending: tar")]);
  expect(snapshot(project)).toMatchObject(table({ zip: "1.5.0", tar: "next" }));
  project.commit("feat: rar", table({ zip: "1.5.0", tar: "next", rar: { since: "1.5.0", keyword: "zip" } }));
  expect(verdicts(await check(project))).toEqual(["not-in-release rar 1.6.0"]);
});

test("unless the release is named, since the work tree is then what gets tagged", async () => {
  const project = bump(released(), "1.5.0", "zip")
    .commit("chore: bump")
    .commit("feat: zip", table({ zip: "next" }));
  expect(await cut({ cwd: project.dir, release: "1.5.0" })).toMatchObject({ changes: [{ to: "1.5.0" }] });
  expect(await repin(project.commit("chore: stamp"))).toMatchObject({ ok: true, changes: [] });
});

test("a first commit, and a shallow clone's, change no version", async () => {
  const first = repository({
    ...packageJson("1.0.0"),
    ...changelog({ "1.0.0": "a" }),
    ...table({ zip: "next" }),
  });
  const shallow = clone(
    bump(released(table({ zip: "next" })), "1.5.0").commit("chore: release"),
    "--depth=1",
  );
  for (const project of [first, shallow])
    expect(await check(project)).toMatchObject({ ok: true, proven: false });
});

test.each([
  ["1.5.0", true],
  ["1.4.0", false],
  ["1.6.0", false],
])(
  "a pin of 1.5.0 is proven only with its own tag and the one before: without %s",
  async (version, isOwn) => {
    const project = released(table({ zip: "1.5.0" }));
    for (const next of ["1.5.0", "1.6.0", "1.7.0"])
      bump(project, next, "zip").commit("chore: release").git("tag", `v${next}`);
    project.git("tag", "--delete", `v${version}`);
    const proven = !isOwn && version !== "1.4.0";
    expect(await check({ cwd: project.dir, requireGit: true })).toMatchObject({
      ok: true,
      proven,
      floors: [{ proven }],
    });
  },
);

test("a pin older than the table is green and unproven, and the text says how many are proven", () => {
  const project = repository();
  bump(project, "1.2.0", "zip").commit("chore: release").git("tag", "v1.2.0");
  project.commit("chore: adopt", table({ zip: "1.2.0", tar: "next" }));
  expect(project.cli()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/git decides 1 of 2 floors\.\n {2}Not proven: zip\./),
  });
});
