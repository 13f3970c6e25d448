import { describe, expect, test } from "vitest";
import { formatText } from "../../../src/reporters/text.js";
import { changelog, table, verdicts } from "../../helpers.js";
import { released, repository } from "../in-memory.js";

describe("cases from public reports", () => {
  test("a stale branch merges after its release went out with a chance word", () => {
    const project = released();
    project.switch("zip");
    project.commit(table({ zip: "1.5.0" })).switch("main");
    project.release("1.5.0", "fix a zip typo").commit(table({ zip: "1.5.0" }), "zip");
    expect(verdicts(project.check())).toEqual(["not-in-release zip 1.6.0"]);
  });

  test("a patch is tagged while the pin is still next", () => {
    const project = released(table({ zip: "next" })).release("1.4.1");
    expect(verdicts(project.check())).toEqual(["shipped-earlier zip 1.4.1"]);
  });

  test("a patch ships the feature pinned to the next minor, and another follows", () => {
    const project = released(table({ zip: "1.5.0" }))
      .release("1.4.1", "zip")
      .release("1.4.2");
    expect(verdicts(project.check())).toEqual(["shipped-earlier zip 1.4.1"]);
  });

  test("a major jumps over the pin", () => {
    const project = released(table({ zip: "1.5.0" })).release("2.0.0", "zip");
    expect(verdicts(project.check())).toEqual(["never-released zip 2.0.0"]);
  });

  test("a release pull request is green before its tag exists", () => {
    const project = released(table({ zip: "next" })).bump("1.5.0", "zip");
    project.cut();
    expect(project.commit().check()).toMatchObject({ ok: true, proven: true });
  });

  test("a backport does not move the pin", () => {
    const project = released(table({ zip: "1.5.0" })).release("1.5.0", "zip");
    project.switch("1.4.x", "1.4.0");
    project.release("1.4.1", "zip", table({ zip: "1.4.1" })).switch("main");
    project.commit(changelog({ "1.5.0": "zip", "1.4.1": "zip", "1.4.0": "a", "1.3.0": "b" }));
    expect(project.check()).toMatchObject({ ok: true, proven: true });
  });

  test("a feature older than the table rests on its keyword", () => {
    const project = repository().release("1.2.0", "zip").release("1.3.0", "Upkeep.", table());
    expect(project.write(table({ zip: "1.2.0" })).check().ok).toBe(true);
    expect(verdicts(project.write(table({ tar: "1.2.0" })).check())).toEqual(["keyword-missing tar"]);
  });
});

test("a released pin above its first release is shipped-earlier", () => {
  const project = released(table({ zip: "1.5.0" }))
    .release("1.4.1")
    .release("1.5.0", "zip");
  expect(verdicts(project.check())).toEqual(["shipped-earlier zip 1.4.1"]);
});

test("so is one whose own tag is still to come", () => {
  const project = released(table({ zip: "1.5.0" }))
    .release("1.4.1")
    .bump("1.5.0", "zip");
  expect(verdicts(project.check())).toEqual(["shipped-earlier zip 1.4.1"]);
});

describe("a release from another branch", () => {
  /** 1.4.1 has the feature, and is no ancestor of main. */
  function backported(mainNotes) {
    const project = released();
    project.switch("1.4.x", "1.4.0");
    project.release("1.4.1", "zip", table({ zip: "1.4.1" })).switch("main");
    return project.commit({
      ...table({ zip: "1.5.0" }),
      ...changelog({ ...mainNotes, "1.4.1": "zip", "1.4.0": "a" }),
    });
  }

  test.each(["next", "1.5.0"])("still convicts the pending pin %s", (zip) => {
    expect(verdicts(backported({}).write(table({ zip })).check())).toEqual(["shipped-earlier zip 1.4.1"]);
  });

  test("stays a backport when its branch is merged after the pin's tag", () => {
    const project = backported({ "1.5.0": "zip" });
    project.tag("1.5.0");
    project.commit({}, "1.4.x");
    expect(project.check().ok).toBe(true);
  });
});

test("the first tag that has a table already counts", () => {
  const project = repository().release("1.2.0").release("1.3.0", "zip", table());
  expect(verdicts(project.write(table({ zip: "1.3.0" })).check())).toEqual(["not-in-release zip 1.4.0"]);
});

test("a feature that left and came back is pinned to its return", () => {
  const project = released(table({ zip: "1.5.0" })).release("1.5.0", "zip");
  project.release("1.6.0", "Upkeep.", table()).release("1.7.0", "zip", table({ zip: "1.5.0" }));
  expect(verdicts(project.check())).toEqual(["not-in-release zip 1.7.0"]);
});

test("a release with no tag is trusted between the tags around it", () => {
  const project = released(table({ zip: "1.5.0" }))
    .release("1.5.0", "zip")
    .release("1.6.0");
  project.untag("1.5.0");
  expect(project.check().ok).toBe(true);
});

test("a tag where the floor was held lacks it", () => {
  const project = released(table({ zip: { since: "next", keyword: "zip", hold: "flag" } })).release(
    "1.5.0",
    "zip",
  );
  expect(project.check().ok).toBe(true);
  expect(project.write(table({ zip: "next" })).check().ok).toBe(true);
  expect(verdicts(project.write(table({ zip: "1.5.0" })).check())).toEqual(["not-in-release zip 1.6.0"]);
});

test("prereleases count only for a pin on a prerelease of the same version", () => {
  const project = released().release("1.5.0-rc.1", "zip");
  project.release("1.5.0-rc.2", "zip", table({ zip: "next" }));
  const judged = (zip) => verdicts(project.write(table({ zip })).check());
  expect(judged("next")).toEqual([]);
  expect(judged("1.5.0-rc.2")).toEqual([]);
  expect(judged("1.5.0-rc.1")).toEqual(["not-in-release zip 1.5.0-rc.2"]);
});

test("the red message shows the line and a strip of the releases", () => {
  const project = released(table({ zip: "1.3.0" }));
  for (const version of ["1.5.0", "1.6.0", "1.7.0"]) project.release(version, "Upkeep.", table());
  project.release("1.8.0", "zip", table({ zip: "1.4.0" })).release("1.9.0");
  expect(formatText(project.check()).split("\n\n✗")[0]).toMatchInlineSnapshot(`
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

      Fix: release-floors repin zip"
  `);
  expect(project.repin().changes).toEqual([{ file: "src/floors.ts", line: 2, from: "1.4.0", to: "1.8.0" }]);
});
