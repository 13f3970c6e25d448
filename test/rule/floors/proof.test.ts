import { describe, expect, test } from "vitest";
import { formatText } from "../../../src/reporters/text.js";
import { check, cut, repin } from "../../../src/tooling.js";
import { bump, changelog, release, released, repository, snapshot, table, verdicts } from "../../helpers.js";

describe("cases from public reports", () => {
  test("a stale branch merges after its release went out with a chance word", async () => {
    const project = released();
    project.git("switch", "--create", "zip");
    project.commit("feat: zip", table({ zip: "1.5.0" })).git("switch", "main");
    release(project, "1.5.0", "fix a zip typo").git("merge", "--no-edit", "zip");
    expect(verdicts(await check(project))).toEqual(["not-in-release zip 1.6.0"]);
  });

  test("a patch is tagged while the pin is still next", async () => {
    const project = release(released(table({ zip: "next" })), "1.4.1");
    expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.4.1"]);
  });

  test("a patch ships the feature pinned to the next minor, and another follows", async () => {
    const project = release(release(released(table({ zip: "1.5.0" })), "1.4.1", "zip"), "1.4.2");
    expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.4.1"]);
  });

  test("a major jumps over the pin", async () => {
    const project = release(released(table({ zip: "1.5.0" })), "2.0.0", "zip");
    expect(verdicts(await check(project))).toEqual(["never-released zip 2.0.0"]);
  });

  test("a release pull request is green before its tag exists", async () => {
    const project = bump(released(table({ zip: "next" })), "1.5.0", "zip");
    await cut(project);
    expect(await check(project.commit("chore: release"))).toMatchObject({ ok: true, proven: true });
  });

  test("a cut of a version that is tagged is exit 2", () => {
    const project = released(table({ zip: "next" }));
    const before = snapshot(project);
    expect(project.cli(["--apply", "--release", "1.4.0"])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/already tagged/),
    });
    expect(snapshot(project)).toEqual(before);
  });

  test("a backport does not move the pin", async () => {
    const project = release(released(table({ zip: "1.5.0" })), "1.5.0", "zip");
    project.git("switch", "--create", "1.4.x", "v1.4.0");
    release(project, "1.4.1", "zip", table({ zip: "1.4.1" })).git("switch", "main");
    project.commit("docs: notes", changelog({ "1.5.0": "zip", "1.4.1": "zip", "1.4.0": "a", "1.3.0": "b" }));
    expect(await check(project)).toMatchObject({ ok: true, proven: true });
  });

  test("a feature older than the table rests on its keyword", async () => {
    const project = release(release(repository(), "1.2.0", "zip"), "1.3.0", "Upkeep.", table());
    expect((await check(project.write(table({ zip: "1.2.0" })))).ok).toBe(true);
    expect(verdicts(await check(project.write(table({ tar: "1.2.0" }))))).toEqual(["keyword-missing tar"]);
  });
});

test("a released pin above its first release is shipped-earlier", async () => {
  const project = release(release(released(table({ zip: "1.5.0" })), "1.4.1"), "1.5.0", "zip");
  expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.4.1"]);
});

test("so is one whose own tag is still to come", async () => {
  const project = bump(release(released(table({ zip: "1.5.0" })), "1.4.1"), "1.5.0", "zip");
  expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.4.1"]);
});

describe("a release from another branch", () => {
  /** 1.4.1 has the feature, and is no ancestor of main. */
  function backported(mainNotes) {
    const project = released();
    project.git("switch", "--create", "1.4.x", "v1.4.0");
    release(project, "1.4.1", "zip", table({ zip: "1.4.1" })).git("switch", "main");
    return project.commit("feat: zip", {
      ...table({ zip: "1.5.0" }),
      ...changelog({ ...mainNotes, "1.4.1": "zip", "1.4.0": "a" }),
    });
  }

  test.each(["next", "1.5.0"])("still convicts the pending pin %s", async (zip) => {
    expect(verdicts(await check(backported({}).write(table({ zip }))))).toEqual([
      "shipped-earlier zip 1.4.1",
    ]);
  });

  test("stays a backport when its branch is merged after the pin's tag", async () => {
    const project = backported({ "1.5.0": "zip" });
    project.git("tag", "v1.5.0");
    project.git("merge", "--no-edit", "--strategy=ours", "1.4.x");
    expect((await check(project)).ok).toBe(true);
  });
});

test("the first tag that has a table already counts", async () => {
  const project = release(release(repository(), "1.2.0"), "1.3.0", "zip", table());
  expect(verdicts(await check(project.write(table({ zip: "1.3.0" }))))).toEqual(["not-in-release zip 1.4.0"]);
});

test("a feature that left and came back is pinned to its return", async () => {
  const project = release(released(table({ zip: "1.5.0" })), "1.5.0", "zip");
  release(release(project, "1.6.0", "Upkeep.", table()), "1.7.0", "zip", table({ zip: "1.5.0" }));
  expect(verdicts(await check(project))).toEqual(["not-in-release zip 1.7.0"]);
});

test("a release with no tag is trusted between the tags around it", async () => {
  const project = release(release(released(table({ zip: "1.5.0" })), "1.5.0", "zip"), "1.6.0");
  project.git("tag", "--delete", "v1.5.0");
  expect((await check(project)).ok).toBe(true);
});

test("a tag where the floor was held lacks it", async () => {
  const project = release(
    released(table({ zip: { since: "next", keyword: "zip", hold: "flag" } })),
    "1.5.0",
    "zip",
  );
  expect((await check(project)).ok).toBe(true);
  expect((await check(project.write(table({ zip: "next" })))).ok).toBe(true);
  expect(verdicts(await check(project.write(table({ zip: "1.5.0" }))))).toEqual(["not-in-release zip 1.6.0"]);
});

test("prereleases count only for a pin on a prerelease of the same version", async () => {
  const project = release(released(), "1.5.0-rc.1", "zip");
  release(project, "1.5.0-rc.2", "zip", table({ zip: "next" }));
  const judged = async (zip) => verdicts(await check(project.write(table({ zip }))));
  expect(await judged("next")).toEqual([]);
  expect(await judged("1.5.0-rc.2")).toEqual([]);
  expect(await judged("1.5.0-rc.1")).toEqual(["not-in-release zip 1.5.0-rc.2"]);
});

test.each([
  [
    "an old shape",
    { "src/floors.ts": `export default { zip: "1.4.1", tar: { typo: 1 } };` },
    ["shipped-earlier zip 1.4.1"],
  ],
  [
    "another default path",
    { "src/floors.ts": null, "floors.yaml": "zip: { since: next }" },
    ["shipped-earlier zip 1.4.1"],
  ],
  ["a spread", { "src/floors.ts": `export default { ...others };` }, []],
  ["a syntax error", { "src/floors.ts": `export default { zip: ` }, []],
])("an old table with %s says what it can", async (_what, files, expected) => {
  const project = release(released(), "1.4.1", "zip", files);
  project.git("rm", "--quiet", "--ignore-unmatch", "floors.yaml");
  expect(verdicts(await check(project.write(table({ zip: "next" }))))).toEqual(expected);
  expect((await check(project.write(table({ zip: "1.4.1" })))).ok).toBe(true);
});

describe("evidence", () => {
  const history = () => {
    const project = release(released(), "1.5.0", "zip", { "old.ts": "function unzip() {}" });
    return release(project, "1.6.0", "zip", { "old.ts": null, "lib/new.ts": "function readZip() {}" });
  };
  const judged = async (project, since, evidence) =>
    verdicts(await check(project.write(table({ zip: { since, keyword: "zip", evidence } }))));

  test("lists follow a file that moved and a name that changed", async () => {
    const project = history();
    const both = { file: ["old.ts", "lib/new.ts"], text: ["unzip", "readZip"] };
    expect(await judged(project, "1.5.0", both)).toEqual([]);
    expect(await judged(project, "1.6.0", both)).toEqual(["shipped-earlier zip 1.5.0"]);
    expect(await judged(project, "1.5.0", { ...both, text: "readZip" })).toEqual([
      "not-in-release zip 1.6.0",
    ]);
    expect(await judged(project, "1.5.0", { file: "lib/new.ts" })).toEqual(["not-in-release zip 1.6.0"]);
    expect(await judged(project, "1.6.0", { file: "./lib" })).toEqual([]);
  });

  test("it proves a pin from before the table", async () => {
    const project = release(release(repository(), "1.0.0", "zip"), "1.1.0", "zip", { "zip.ts": "" });
    expect(await judged(project, "1.0.0", { file: "zip.ts" })).toEqual(["not-in-release zip 1.1.0"]);
  });

  test("an entry added after its feature shipped is told which evidence to write", async () => {
    const { findings } = await check(history().write(table({ zip: "1.5.0" })));
    expect(findings[0].message).toContain(`evidence: { file: "path/to/its/source", text: "zip" }`);
  });
});

test("the red message shows the line and a strip of the releases", async () => {
  const project = released(table({ zip: "1.3.0" }));
  for (const version of ["1.5.0", "1.6.0", "1.7.0"]) release(project, version, "Upkeep.", table());
  release(release(project, "1.8.0", "zip", table({ zip: "1.4.0" })), "1.9.0");
  expect(formatText(await check(project))).toMatchInlineSnapshot(`
    "src/floors.ts:2  not-in-release
      zip is pinned to 1.4.0, but release 1.7.0 does not have it. Every release from 1.8.0 on has it.
      If the feature is older than its row, keep the pin and name the code that shows it:
        evidence: { file: "path/to/its/source", text: "zip" }

      2 | zip: { since: "1.4.0", keyword: "zip" },

        1.3.0  lacks it
        1.4.0  lacks it    ← the pin
        1.5.0  lacks it
        ⋮
        1.7.0  lacks it
        1.8.0  carries it  ← expected
        1.9.0  carries it

      Fix: release-floors repin zip

    ✗ 1 problem.
      Used: semver versions, tags v{version}, CHANGELOG.md, package.json.
    "
  `);
  expect((await repin(project)).changes).toEqual([
    { file: "src/floors.ts", line: 2, from: "1.4.0", to: "1.8.0" },
  ]);
});
