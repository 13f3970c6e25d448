import { describe, expect, test } from "vitest";
import { audit, check, cut, repin } from "../../../src/tooling.js";
import { js } from "./history.js";
import { bump, clone, release, released, snapshot, verdicts } from "../../helpers.js";

const config = (settings) => ({ "release-floors.json": settings });
const annotated = (functions, annotations: unknown = true) =>
  released({ ...config({ annotations }), "lib/a.js": js(functions) });

describe("the annotations key", () => {
  test("without it, the guard leaves annotations alone", async () => {
    const report = await check(released({ "lib/a.js": js({ f: "1.3.0" }) }));
    expect([report.ok, report.annotations]).toEqual([true, undefined]);
  });

  test("the guard reports them, and repin mends them", async () => {
    const project = release(annotated({ f: "1.3.0", g: "1.5" }), "1.4.1");
    expect(verdicts(await check(project))).toEqual(["not-in-release 1.4.1", "shipped-earlier 1.4.1"]);
    expect((await repin(project)).ok).toBe(true);
    expect(project.read("lib/a.js")).toBe(js({ f: "1.4.1", g: "1.4.1" }));
    expect(await check(project)).toMatchObject({ ok: true, annotations: { total: 2, proven: 2 } });
  });

  test("globs narrow it, for audit too", async () => {
    const project = annotated({ f: "1.5" }, ["lib/**"]).commit("docs: b", { "b.js": js({ g: "1.3.0" }) });
    expect([(await check(project)).ok, (await audit(project)).ok]).toEqual([true, true]);
    expect((await audit({ cwd: project.dir, paths: ["b.js"] })).ok).toBe(false);
  });

  test.each([
    ["1.4.1", { minor: "1.4.1", patch: "v1.4.1", major: "1.4.1" }],
    ["1.5.0", { minor: "1.5", patch: "v1.5.0", major: "1.5.0" }],
    ["2.0.0-rc.1", { minor: "1.5", patch: "v1.4.1", major: "2.0.0" }],
  ])("cutting %s moves the guesses, and leaves a tree that the guard accepts", async (version, after) => {
    const project = bump(annotated({ minor: "1.5", patch: "v1.4.1", major: "2.0.0" }), version);
    expect((await cut(project)).ok).toBe(true);
    expect(project.read("lib/a.js")).toBe(js(after));
    project.commit(`chore: release ${version}`).git("tag", `v${version}`);
    expect(verdicts(await check(project))).toEqual([]);
  });

  test.each([
    ["1.3.0", "not-in-release 1.5.0"],
    ["1.9", "not-next-minor 1.5.0"],
  ])("the cut refuses %s, which is no guess at the next release", async (value, verdict) => {
    const project = bump(annotated({ f: value, g: "2.0" }), "1.5.0");
    const before = snapshot(project);
    expect(verdicts(await cut(project))).toEqual([verdict]);
    expect(snapshot(project)).toEqual(before);
  });

  test("with no placeholders, the cut stamps a token on new code", async () => {
    const project = bump(annotated({ f: "TODO" }), "1.5.0");
    expect((await cut(project)).ok).toBe(true);
    expect(project.read("lib/a.js")).toBe(js({ f: "1.5.0" }));
    project.commit("chore: release 1.5.0").git("tag", "v1.5.0");
    expect(verdicts(await check(project))).toEqual([]);
  });

  test("and refuses one on old code, whose release it does not know", async () => {
    const project = release(annotated({ f: "" }), "1.4.1").commit("docs: f", {
      "lib/a.js": js({ f: "TODO" }),
    });
    expect(verdicts(await check(project))).toEqual([]);
    expect(verdicts(await cut(bump(project, "1.5.0")))).toEqual(["unstamped"]);
    expect(project.read("lib/a.js")).toBe(js({ f: "TODO" }));
  });

  test("a release that is committed and not tagged is red until it is cut", async () => {
    const project = bump(annotated({ f: "1.5" }), "1.4.1");
    expect(verdicts(await check(project))).toEqual(["unstamped 1.4.1"]);
    expect(verdicts(await check(project.commit("chore: release 1.4.1")))).toEqual(["shipped-earlier 1.4.1"]);
    project.commit("feat: later", { "lib/b.js": js({ later: "1.5" }) });
    expect((await cut(project)).ok).toBe(true);
    expect([project.read("lib/a.js"), project.read("lib/b.js")]).toEqual([
      js({ f: "1.4.1" }),
      js({ later: "1.5" }),
    ]);
  });

  test("a shallow clone proves none, and cannot move a guess", async () => {
    const project = clone(annotated({ f: "1.5" }), "--depth=1");
    expect(await check(project)).toMatchObject({
      ok: true,
      proven: false,
      annotations: { total: 1, proven: 0 },
    });
    await expect(cut(bump(project, "2.0.0"))).rejects.toThrow(/shallow clone/);
  });

  test("the cut refuses a sparse checkout that hides some", async () => {
    const project = annotated({ f: "1.5" });
    project.git("sparse-checkout", "set", "src");
    await expect(cut(bump(project, "2.0.0"))).rejects.toThrow(/lib\/a\.js: a sparse checkout hides/);
  });
});

describe("unknown-placeholder", () => {
  const placeholders = [{ files: "lib/**", token: "SOONISH" }];

  test("the guard finds a misspelt token in the placeholders' files, and the cut refuses it", async () => {
    const project = released({
      ...config({ placeholders }),
      "lib/a.js": js({ f: "SOONISH", g: "SOOINSH", h: "TODO", i: "1.3.0", j: "forever" }),
      "b.js": js({ k: "SOONISH" }),
    });
    const { findings, annotations } = await check(project);
    expect(findings).toMatchObject(
      [3, 5].map((line) => ({ code: "unknown-placeholder", file: "lib/a.js", line })),
    );
    expect(annotations).toBeUndefined();
    expect(verdicts(await cut(bump(project, "1.5.0")))).toEqual([
      "unknown-placeholder",
      "unknown-placeholder",
    ]);
  });

  test("with the key, also a token outside their globs", async () => {
    const project = released({
      ...config({ placeholders, annotations: true }),
      "lib/a.js": js({ f: "SOONISH" }),
      "b.js": js({ k: "SOONISH" }),
    });
    for (const command of [check, audit])
      expect((await command(project)).findings).toMatchObject([
        { code: "unknown-placeholder", file: "b.js" },
      ]);
  });

  test("a token that shipped is reported once", async () => {
    const project = release(
      released({ ...config({ placeholders, annotations: true }), "lib/a.js": js({ f: "SOONISH" }) }),
      "1.5.0",
    );
    for (const command of [check, audit])
      expect(verdicts(await command(project))).toEqual(["placeholder-shipped 1.5.0"]);
  });

  test("without the key, a stray token that shipped is only a notice", async () => {
    const project = release(
      released({ ...config({ placeholders }), "lib/a.js": js({ f: "TODO" }) }),
      "1.5.0",
    );
    expect(await check(project)).toMatchObject({
      ok: true,
      notices: [expect.stringMatching(/"TODO" on f .* 1\.5\.0/)],
    });
  });
});
