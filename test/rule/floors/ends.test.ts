import { describe, expect, test } from "vitest";
import { formatText } from "../../../src/reporters/text.js";
import { withoutReverted } from "../../../src/rule/reverts.js";
import { table, verdicts } from "../../helpers.js";
import { released } from "../in-memory.js";

const isProven = { ok: true, proven: true, notices: [] };
const GONE = { "zip.js": null };
const EVIDENCE = { evidence: { file: "zip.js" } };
const rowWith =
  (base) =>
  (more = {}) =>
    table({ zip: { since: "1.5.0", keyword: "zip", ...base, ...more } });

describe.each([
  ["with evidence", EVIDENCE],
  ["with its row alone", {}],
])("a floor %s", (_how, base) => {
  const row = rowWith(base);
  const removal = (removed, more = {}) => ({ ...row({ removed, ...more }), ...GONE });
  const shipped = () => released({ ...row(), "zip.js": "code" }).release("1.5.0", "zip");

  test.each(["next", "1.6.0", "2.0.0"])("is deprecated and removed by the pending pin %s", (pin) => {
    const project = shipped().commit(row({ deprecated: pin }));
    expect(project.check()).toMatchObject(isProven);
    expect(verdicts(project.cut("1.5.1", "Upkeep."))).toEqual(["keyword-missing zip"]);
    expect(project.bump("1.5.1", "zip").cut()).toMatchObject({ ok: true, changes: [{ to: "1.5.1" }] });
    project
      .commit()
      .tag("1.5.1")
      .commit(removal(pin, { deprecated: "1.5.1" }));
    expect(project.check()).toMatchObject(isProven);
    expect(verdicts(project.cut("3.0.0", "Upkeep."))).toEqual(["keyword-missing zip"]);
    expect(project.bump("3.0.0", "zip").cut()).toMatchObject({ ok: true, changes: [{ to: "3.0.0" }] });
    expect(project.commit().tag("3.0.0").bump("3.1.0").cut()).toMatchObject({ ...isProven, changes: [] });
  });

  test.each([
    ["next", "shipped-earlier zip 2.0.0"],
    ["3.0.0", "shipped-earlier zip 2.0.0"],
    ["2.1.0", "shipped-earlier zip 2.0.0"],
    ["1.7.0", "never-released zip 2.0.0"],
    ["1.6.0", "not-in-release zip 2.0.0"],
  ])("that went in 2.0.0 is not removed in %s", (removed, verdict) => {
    const project = shipped().release("1.6.0").release("2.0.0", "zip", removal("next")).release("2.1.0");
    expect(verdicts(project.write(removal(removed)).check())).toEqual([verdict]);
    expect(project.repin()).toMatchObject({ ...isProven, floors: [{ since: "1.5.0", removed: "2.0.0" }] });
  });

  test("has all its pins mended at once, after releases that never ran the cut", () => {
    const project = released({ ...row({ since: "next" }), "zip.js": "code" }).release("1.5.0", "zip");
    project.release("1.6.0", "zip", row({ since: "next", deprecated: "next" }));
    project.release("2.0.0", "zip", removal("next", { since: "next", deprecated: "next" }));
    const floors = [{ since: "1.5.0", deprecated: "1.6.0", removed: "2.0.0" }];
    expect(project.repin()).toMatchObject({ ...isProven, floors });
  });

  test("whose end a bump left pending is unstamped", () => {
    expect(verdicts(shipped().commit(removal("next")).bump("2.0.0", "zip").check())).toEqual([
      "unstamped zip 2.0.0",
    ]);
  });

  test("is not removed below a higher release that has it", () => {
    const project = shipped().release("1.6.0").switch("1.5.x", "1.5.0").commit(removal("next"));
    expect(project.cut("1.5.1", "zip").findings).toMatchObject([
      { code: "not-in-release", message: expect.stringContaining("1.6.0 went out with the feature") },
    ]);
  });

  test("that a side line lost first is removed there", () => {
    const project = shipped().release("2.0.0", "zip", removal("2.0.0"));
    project.switch("1.5.x", "1.5.0").release("1.5.1", "zip", removal("next")).switch("main");
    expect(verdicts(project.check())).toEqual(["shipped-earlier zip 1.5.1"]);
  });

  test.each([{}, { removed: "2.0.0" }])("stays on an older line, whose row has %j", (more) => {
    const project = shipped().release("2.0.0", "zip", removal("2.0.0"));
    project.switch("1.x", "1.5.0").commit(row(more));
    expect(project.bump("1.5.1").cut()).toMatchObject({ ok: true, changes: [] });
    expect(project.commit().tag("1.5.1").repin()).toMatchObject({ ok: true, changes: [] });
    expect(project.switch("main").check()).toMatchObject(isProven);
  });

  test("stays on a release branch that the main line never merged", () => {
    const project = released({ ...row(), "zip.js": "code" })
      .switch("1.5.x")
      .release("1.5.0", "zip");
    project.switch("main").release("2.0.0", "zip", removal("2.0.0")).release("2.1.0", "Upkeep.", table());
    expect(project.switch("1.5.x").check()).toMatchObject({
      ok: true,
      proven: false,
      notices: [expect.stringContaining("was removed in 2.0.0")],
    });
  });

  test("is deprecated on an older line once a newer one has removed it", () => {
    const project = shipped().release("2.0.0", "zip", removal("2.0.0"));
    project.switch("1.x", "1.5.0").commit(row({ deprecated: "next" }));
    expect(project.bump("1.6.0", "zip").cut()).toMatchObject({ ok: true, changes: [{ to: "1.6.0" }] });
    project.commit().tag("1.6.0").switch("main");
    expect(project.write(removal("2.0.0", { deprecated: "1.6.0" })).check()).toMatchObject(isProven);
  });

  test("but while a higher release lacks the deprecation, the pin stays pending and says why", () => {
    const project = shipped()
      .release("2.0.0")
      .switch("1.x", "1.5.0")
      .commit(row({ deprecated: "next" }));
    const waits = { ok: true, changes: [], notices: [expect.stringContaining("higher release 2.0.0")] };
    expect(project.bump("1.6.0", "zip").cut()).toMatchObject(waits);
    expect(project.commit().tag("1.6.0").check()).toMatchObject(waits);
  });

  test.each([
    ["Deprecated zip.", { ok: true, proven: false }],
    ["Faster zip.", { findings: [{ code: "not-in-release", expected: "1.7.0" }] }],
  ])("has a deprecation that is older than its field only if the notes say so: %s", (notes, report) => {
    expect(
      shipped()
        .release("1.6.0", notes)
        .write(row({ deprecated: "1.6.0" }))
        .check(),
    ).toMatchObject(report);
  });

  test("comes back with a new pin", () => {
    const project = shipped().release("2.0.0", "zip", removal("2.0.0"));
    project.commit({ ...row({ since: "next" }), "zip.js": "code" });
    expect(project.bump("2.1.0", "zip").cut()).toMatchObject({ ...isProven, floors: [{ since: "2.1.0" }] });
  });

  test.each([
    [{ removed: "4.0.0" }, "not-next-minor zip 1.6.0"],
    [{ since: "next", removed: "next" }, "shipped-earlier zip 1.5.0"],
  ])("with %j is %s", (fields, verdict) => {
    expect(
      verdicts(
        shipped()
          .write({ ...row(fields), ...GONE })
          .check(),
      ),
    ).toEqual([verdict]);
  });

  test("that never shipped cannot be removed", () => {
    const project = released(row({ since: "next", removed: "next" }));
    expect(project.cut("1.5.0", "zip").findings).toMatchObject([
      { fix: expect.stringContaining("delete its row") },
    ]);
  });

  test("moves from prereleases to their stable releases, with its mirror", () => {
    const early = { since: "1.5.0-rc.0", deprecated: "1.6.0-rc.0" };
    const project = released({
      ...row({ since: early.since }),
      "zip.js": "code",
      "docs.md": "1.5.0-rc.0 floor:zip",
    });
    project
      .release("1.5.0-rc.0", "zip")
      .release("1.5.0")
      .release("1.6.0-rc.0", "zip", row(early))
      .release("1.6.0");
    project.release("2.0.0-rc.0", "zip", removal("2.0.0-rc.0", early));
    expect(project.repin().changes).toEqual([]);
    const floors = [{ since: "1.5.0", deprecated: "1.6.0", removed: "2.0.0-rc.0" }];
    expect(project.repin({ stable: true })).toMatchObject({ ...isProven, floors });
    expect(project.read("docs.md")).toBe("1.5.0 floor:zip");
  });

  test("takes --to on the pin that is wrong, or that the release has pending", () => {
    const project = shipped().release("2.0.0-rc.0", "zip", removal("next"));
    const moved = (to) => project.repin({ names: ["zip"], to });
    expect(moved("2.0.0-rc.0")).toMatchObject({
      ok: true,
      floors: [{ since: "1.5.0", removed: "2.0.0-rc.0" }],
    });
    project.release("2.0.0", "zip", removal("next"));
    expect(moved("1.5.0")).toMatchObject({ ok: false, changes: [] });
    expect(moved("2.0.0")).toMatchObject({ ok: true, floors: [{ since: "1.5.0", removed: "2.0.0" }] });
  });
});

describe("the evidence and the row disagree", () => {
  const row = rowWith(EVIDENCE);
  const shipped = () => released({ ...row(), "zip.js": "code" }).release("1.5.0", "zip");
  const fixes = ({ findings, changes }) => [...findings.map(({ fix }) => fix), ...changes];

  test("the code went, and the advice names the removal", () => {
    const project = shipped().commit(GONE);
    expect(fixes(project.cut("2.0.0", "zip"))).toEqual([expect.stringContaining(`removed: "next"`)]);
    project.release("2.0.0", "zip").release("2.1.0");
    expect(fixes(project.repin())).toEqual([expect.stringContaining(`removed: "2.0.0"`)]);
  });

  test("the code of a pending floor went", () => {
    expect(fixes(released(row()).cut("1.5.0", "zip"))).toEqual([expect.stringContaining("delete its row")]);
  });

  test("the code stayed", () => {
    const project = shipped().commit(row({ removed: "2.0.0" }));
    expect(fixes(project.cut("1.6.0", "zip"))).toEqual([expect.stringContaining("removeBy")]);
    expect(fixes(project.release("2.0.0", "zip").repin())).toEqual([
      expect.stringContaining(`take "removed" out`),
    ]);
  });

  test("no release has the code", () => {
    const project = released(row())
      .release("1.5.0", "zip")
      .release("2.0.0", "zip", row({ removed: "2.0.0" }));
    expect(fixes(project.repin())).toEqual([expect.stringContaining("never shipped")]);
  });

  test("the strip of releases shows the feature, and not its absence", () => {
    const project = shipped().release("2.0.0", "zip", { ...row({ removed: "next" }), ...GONE });
    expect(formatText(project.check())).toMatch(
      /The removal of zip is pending[^]*1\.5\.0 +carries it\n +2\.0\.0 +lacks it/,
    );
  });
});

describe("removeBy", () => {
  const row = rowWith({ removeBy: "2.0.0" });
  const promised = () => released(row()).release("1.5.0", "zip");

  test.each([
    ["1.6.0", []],
    ["2.0.0-rc.0", []],
    ["2.0.0", ["removal-overdue zip"]],
    ["3.0.0", ["removal-overdue zip"]],
  ])("and a cut of %s: %j", (version, expected) => {
    expect(verdicts(promised().cut(version, "zip"))).toEqual(expected);
    expect(verdicts(promised().release(version).check())).toEqual(expected);
  });

  test("is kept by a removal, and is never stamped", () => {
    const project = promised().write(row({ removed: "next" }));
    expect(project.cut("3.0.0", "zip").ok).toBe(true);
    expect(project.files).toMatchObject(row({ removed: "3.0.0" }));
  });

  test("does not bind an older line", () => {
    expect(promised().release("2.0.0").switch("1.x", "1.5.0").cut("1.5.1", "a").ok).toBe(true);
  });
});

test("a row that is younger than its feature can have a deprecation that is old, or new and proven", () => {
  const row = rowWith(EVIDENCE);
  const project = released({ "zip.js": "code" }).release("1.5.0", "zip").release("1.6.0", "zip");
  expect(project.write(row({ deprecated: "1.6.0" })).check()).toMatchObject({ ok: true, proven: false });
  expect(project.write(row({ deprecated: "next" })).cut("1.7.0", "zip")).toMatchObject(isProven);
});

test("a removed row needs no mirror", () => {
  const row = rowWith({ mirrors: "docs.md" });
  const project = released(row()).release("1.5.0", "zip");
  expect(verdicts(project.check())).toEqual(["mirror-missing zip"]);
  expect(verdicts(project.write(row({ removed: "next" })).check())).toEqual([]);
});

test.each([
  [{ deprecated: "soon" }, /floors\.ts:2: "deprecated" of zip, "soon", is not a version/],
  [{ removeBy: "next" }, /"removeBy" of zip, "next", is not a version/],
  [{ removed: true }, /"removed" of zip.* is not a version/],
  [{ removed: "1.5.0" }, /"removed" of zip, 1\.5\.0, must come after its "since"/],
  [{ deprecated: "1.4.0" }, /"deprecated" of zip, 1\.4\.0, must come after its "since"/],
  [{ deprecated: "1.7.0", removed: "1.6.0" }, /must come after its "deprecated"/],
  [{ since: "next", hold: "a flag", removed: "next" }, /on hold/],
])("%j is bad input", (fields, cause) => {
  expect(() => released(rowWith({})(fields)).check()).toThrow(cause);
});

describe("a commit and its revert", () => {
  test.each([
    [[`Revert "feat: zip" (1a2b3c4)`, "feat: zip (5d6e7f8)"], false],
    [[`Revert "feat(io): zip (#12)" (#13) (1a2b3c4)`, "io: zip (#12) (5d6e7f8)"], false],
    [[`Revert "feat: zip" 1a2b3c4`, "zip 5d6e7f8, closes #3"], false],
    [["revert: feat: zip", "feat!: zip"], false],
    [[`Reapply "feat: zip"`, `Revert "feat: zip"`, "feat: zip"], true],
    [[`Revert "Revert "feat: zip""`, `Revert "feat: zip"`, "feat: zip"], true],
    [["feat: zip", `Revert "feat: zip"`, "feat: zip"], true],
    [["feat: zip, anew", `Revert "feat: zip"`, "feat: zip"], true],
    [[`Revert "feat: zip"`], true],
  ])("%j announce the feature: %s", (lines, announces) => {
    expect(withoutReverted(lines.map((line) => `* ${line}`).join("\n")).includes("zip")).toBe(announces);
  });

  test("stop the cut, whose advice is not to announce it", () => {
    const { findings } = released(table({ zip: "next" })).cut("1.5.0", `* Revert "feat: zip"\n* feat: zip`);
    expect(findings).toMatchObject([
      { code: "keyword-missing", fix: expect.stringMatching(/^delete its row/) },
    ]);
  });
});
