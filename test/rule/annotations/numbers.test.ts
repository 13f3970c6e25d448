import { describe, expect, test } from "vitest";
import { respell } from "../../../src/rule/annotations/spell.js";
import { annotation, timeline, verdicts } from "./in-memory.js";

const PLAIN = "1.0.0 1.1.0 1.2.0 1.3.0";
const listed = (...versions) => ({
  notes: Object.fromEntries(versions.map((version) => [version, "Work."])),
});

function cases(table) {
  test.each(table)("%s", (_name, releases, text, history, verdict, facts = {}) => {
    expect(verdicts(timeline(releases, facts), [annotation(text, history)])).toEqual([verdict]);
  });
}

describe("released code", () => {
  cases([
    ["the first release with it", PLAIN, "1.1", { in: ">=1.1.0" }, "proven"],
    ["1.1 means any 1.1.x", "1.1.0 1.1.2 1.2.0", "1.1", { in: ">=1.1.2" }, "proven"],
    [
      "written later, on code that came then",
      PLAIN,
      "1.1",
      { in: ">=1.3.0", subjectIn: ">=1.1.0" },
      "proven",
    ],
    ["on older code", PLAIN, "1.2", { in: ">=1.2.0", subjectIn: ">=1.0.0" }, "unjudged older subject"],
    ["before the tags", PLAIN, "0.5", { in: ">=1.0.0" }, "unjudged before the tags"],
    ["too early", PLAIN, "1.1", { in: ">=1.2.0" }, "wrong not-in-release 1.2.0"],
    ["too late", "1.0.0 1.0.1 1.1.0", "1.1", { in: ">=1.0.1" }, "wrong shipped-earlier 1.0.1"],
    [
      "too late, on older code",
      PLAIN,
      "1.2",
      { in: ">=1.1.0", subjectIn: ">=1.0.0" },
      "wrong shipped-earlier",
    ],
    [
      "a number that was passed over",
      "1.0.0 1.1.0 1.2.0 2.0.0",
      "1.3",
      { in: ">=1.1.0" },
      "wrong shipped-earlier 1.1.0",
    ],
    [
      "a minor that became a major",
      "1.1.0 2.0.0",
      "1.2",
      { in: ">=2.0.0" },
      "wrong never-released 2.0.0",
      listed("2.0.0"),
    ],
    ["the same with no changelog", "1.1.0 2.0.0", "1.2", { in: ">=2.0.0" }, "unjudged no tag"],
    [
      "a jump in the tags",
      "1.1.0 1.3.0",
      "1.2",
      { in: ">=1.3.0" },
      "unjudged no tag",
      listed("1.1.0", "1.3.0"),
    ],
    ["a prerelease had it first", "1.0.0 1.1.0-rc.1 1.1.0", "1.1", { in: ">=1.1.0-rc.1" }, "proven"],
    [
      "only a prerelease has it",
      "1.1.0 2.0.0-rc.1",
      "1.1.0",
      { in: "2.0.0-rc.1" },
      "wrong not-in-release 2.0.0",
    ],
    ["a gap", PLAIN, "1.1", { in: "1.1.0 || 1.3.0" }, "unjudged gap"],
    ["the release after a gap", PLAIN, "1.3", { in: "1.1.0 || 1.3.0" }, "proven"],
    ["too early, with a gap", PLAIN, "1.0", { in: "1.1.0 || 1.3.0" }, "wrong not-in-release 1.3.0"],
    ["a hotfix that picked it", "1.1.0 (1.1.1) 1.2.0", "1.1.1", { in: ">=1.1.1" }, "proven"],
    ["or the release after", "1.1.0 (1.1.1) 1.2.0", "1.2.0", { in: ">=1.1.1" }, "proven"],
    [
      "a hotfix that the next minor lacks",
      "1.1.0 (1.1.1) 1.2.0 1.3.0",
      "1.1.1",
      { in: "1.1.1 || 1.3.0" },
      "unjudged gap",
    ],
    [
      "a remark that names the patch",
      "1.0.0 1.0.1 1.1.0",
      "1.1",
      { in: ">=1.0.1", remark: ", 1.0.1" },
      "proven",
    ],
    ["after an untagged release", "1.1.0 1.2.0? 1.3.0", "1.3", { in: ">=1.3.0" }, "unjudged untagged"],
    ["too early, across one", "1.1.0 1.2.0? 1.3.0", "1.1", { in: ">=1.3.0" }, "wrong not-in-release"],
    [
      "a style that takes no patch",
      "1.0.0 1.0.1 1.1.0",
      "1.1.0",
      { in: ">=1.0.1", takesNoPatch: true },
      "wrong shipped-earlier",
    ],
  ]);
});

describe("new code", () => {
  cases([
    ...["1.3.1", "1.4", "2.0.0"].map((text) => [`${text} can come next`, PLAIN, text, {}, "pending"]),
    ...["1.3.0", "1.3", "1.0.0"].map((text) => [
      `${text} is out`,
      PLAIN,
      text,
      {},
      "wrong not-in-release 1.4.0",
    ]),
    ...["1.5.0", "1.40", "1.4.2", "1.1.1", "0.7"].map((text) => [
      `${text} cannot`,
      PLAIN,
      text,
      {},
      "wrong not-next 1.4.0",
    ]),
    ["the series of a coming patch", PLAIN, "1.3", {}, "pending", { development: "1.3.1" }],
    ["one of several drafts", PLAIN, "3.0", {}, "pending", { drafts: ["1.3.1", "3.0.0"] }],
    ["the series of the only draft", PLAIN, "1.3", {}, "pending", { drafts: ["1.3.1"] }],
    ["the series of one of several", PLAIN, "1.3", {}, "pending", { drafts: ["1.3.1", "1.4.0"] }],
    [
      "a file that cannot be read excuses no number beyond the next",
      PLAIN,
      "1.6",
      { clues: { hiddenBy: "lib" } },
      "wrong not-next 1.4.0",
    ],
    [
      "none of several drafts is guessed",
      PLAIN,
      "1.2",
      {},
      "wrong not-in-release",
      { drafts: ["1.3.1", "2.0.0"] },
    ],
    [
      "the series of a draft, where another release is coming",
      PLAIN,
      "1.3",
      {},
      "wrong not-in-release 1.4.0",
      { drafts: ["1.3.1", "1.4.0"], development: "1.4.0" },
    ],
    [
      "a name that is back after a gap",
      PLAIN,
      "1.3.0",
      { subjectIn: "1.0.0", clues: { replaced: "pack" } },
      "wrong not-in-release",
    ],
    ...[
      ["term", "unjudged not-in-release mentioned"],
      ["key", "wrong not-in-release 1.4.0"],
      ["file", "wrong not-in-release 1.4.0"],
    ].map(([kind, verdict]) => [
      `a ${kind} whose name the release uses`,
      PLAIN,
      "1.3.0",
      { subject: { kind }, clues: { mentionedIn: "b.js" } },
      verdict,
    ]),
    ["the next even minor, where the last odd one had no x.y.0", "1.0.0 1.1.2 1.2.0", "1.4", {}, "pending"],
    ["also in a major that began at x.2.0, as SDL's did", "2.24.0 3.2.0", "3.4", {}, "pending"],
    ["but not where it had", "1.0.0 1.1.0 1.2.0", "1.4", {}, "wrong not-next 1.3.0"],
    ["a release train", PLAIN, "1.5", {}, "pending", { packageVersion: "1.5.0" }],
    ["a release that awaits its tag", PLAIN, "1.3.0", {}, "pending", { untagged: "1.3.0" }],
    ["a line with a release of its own", "1.1.0 (1.1.1) 1.2.0", "1.1.2", {}, "pending"],
    ["a line with a branch of its own", PLAIN, "1.1.1", {}, "pending", { branches: [[1, 1]] }],
    ["the first minor of a year", "23.2.0 24.1.0 24.2.0", "25.1.0", {}, "pending"],
    [
      "a rework excuses nothing",
      PLAIN,
      "1.3.0",
      { clues: { commit: { removed: 99 } } },
      "wrong not-in-release 1.4.0",
    ],
    [
      "a rename with its annotation does",
      PLAIN,
      "1.1",
      { clues: { formerName: "pack" } },
      "unjudged not-in-release renamed",
    ],
    ["and so does a copy", PLAIN, "1.1", { clues: { copiedFrom: "b.js" } }, "unjudged not-in-release copied"],
    [
      "a possible rename withholds the value",
      PLAIN,
      "1.1",
      { clues: { replaced: "pack" } },
      "wrong not-in-release",
    ],
    ["a near miss", PLAIN, "1.4", { misspelt: "@since" }, "wrong malformed"],
    ["a deprecation that a release overtook", PLAIN, "1.3.0", { role: "deprecated" }, "unjudged overtaken"],
    ["a deadline", PLAIN, "3.0", { role: "deprecated", mayBeDeadline: true }, "pending"],
  ]);

  test("several wrong numbers in a new file have no value", () => {
    const inNewFile = (text) => annotation(text, { clues: { isInNewFile: true } });
    expect(verdicts(timeline(PLAIN), ["1.1", "4.2"].map(inNewFile))).toEqual([
      "wrong not-in-release",
      "wrong not-next",
    ]);
  });

  test("a baseline leaves out what its release had", () => {
    const releases = timeline(PLAIN);
    const all = [annotation("1.0", { in: ">=1.1.0" }), annotation("1.0", { in: ">=1.3.0" })];
    expect(verdicts(releases, all, { baseline: releases.release("1.2.0") })).toEqual([
      "wrong not-in-release 1.3.0",
    ]);
  });
});

describe("a number that was changed", () => {
  const said = (...texts) => ({
    subjectIn: ">=1.1.0",
    said: { "1.1.0": texts[0], "1.2.0": texts[1], "1.3.0": texts[2] },
  });
  cases([
    ["since the last release", PLAIN, "1.4", said("1.1", "1.1", "1.1"), "wrong moved 1.1.0"],
    ["at two releases", PLAIN, "1.3", said("1.1", "1.2", "1.3"), "wrong moved 1.1.0"],
    [
      "on a deprecation",
      PLAIN,
      "1.4",
      { ...said("1.1", "1.1", "1.1"), role: "deprecated" },
      "wrong moved 1.1.0",
    ],
    ["to the right one", PLAIN, "1.1", said("1.0", "1.0", "1.0"), "proven"],
    ["on a change", PLAIN, "1.4", { ...said("1.1", "1.1", "1.1"), role: "changed" }, "pending"],
  ]);
});

describe("a token", () => {
  const placeholder = { format: undefined };
  cases([
    ["in no release", PLAIN, "TODO", {}, "pending"],
    ["that shipped", PLAIN, "TODO", { in: ">=1.2.0" }, "wrong token-shipped 1.2.0"],
    ["in a prerelease", "1.1.0 2.0.0-rc.1", "TODO", { in: "2.0.0-rc.1" }, "wrong token-shipped 2.0.0"],
    [
      "in one that led elsewhere",
      "1.1.0 1.2.0-rc.1 2.0.0",
      "TODO",
      { in: ">=1.2.0-rc.1" },
      "wrong token-shipped 2.0.0",
    ],
    ["after an untagged release", "1.1.0 1.2.0? 1.3.0", "TODO", { in: ">=1.3.0" }, "wrong token-undated"],
    ["on older code", PLAIN, "TODO", { in: ">=1.2.0", subjectIn: ">=1.0.0" }, "wrong token-shipped"],
    [
      "configured, on older code",
      PLAIN,
      "TODO",
      { in: ">=1.2.0", subjectIn: ">=1.0.0", placeholder },
      "wrong token-shipped 1.2.0",
    ],
    [
      "configured and new, on older code",
      PLAIN,
      "TODO",
      { subjectIn: ">=1.0.0", placeholder },
      "pending token-on-older-code",
    ],
  ]);
});

test.each([
  ["3.0", "3.1.0.RELEASE", "3.1"],
  ["v1.9.0", "1.10", "v1.10.0"],
  ["1.9", "1305.v04f5", "1305.v04f5"],
])("in place of %s, %s is written as %s", (text, version, written) => {
  const versions = { numbers: (one) => /^[\d.]*\d/.exec(one)[0].split(".") };
  expect(respell(annotation(text), version, versions).text).toBe(written);
});
