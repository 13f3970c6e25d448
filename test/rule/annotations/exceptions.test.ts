import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EXCEPTIONS } from "../../../src/rule/annotations/exceptions.js";
import { annotation, timeline, verdicts } from "./in-memory.js";

const PLAIN = "1.0.0 1.1.0 1.2.0 1.3.0";
const early = { in: ">=1.3.0" };
const commit = {
  id: "abc",
  added: 5,
  removed: 30,
  removedBeside: 0,
  predatesNamed: false,
};

/** Releases, a number, a history that gives a finding, what turns that into the notice, and facts of the timeline. */
const CASES = {
  renamed: [PLAIN, "1.1", early, { clues: { mayBeRenamed: true } }],
  "written-later": [PLAIN, "1.1", early, { subjectIn: ">=1.2.0" }],
  override: [PLAIN, "1.1", early, { subject: { isOverride: true } }],
  series: [
    "1.0.0 1.1.0 1.1.1 1.2.0",
    "1.1.0",
    { in: ">=1.2.0" },
    { in: ">=1.1.1" },
    { notes: { "1.0.0": "Work." } },
  ],
  replaced: [PLAIN, "1.1", early, { clues: { replaced: "pack" } }],
  copied: [PLAIN, "1.1", early, { clues: { copiedFrom: "b.js" } }],
  mentioned: [PLAIN, "1.1", early, { clues: { mentionedIn: "b.js" } }],
  reworked: [
    PLAIN,
    "1.1",
    { ...early, clues: { commit: { ...commit, predatesNamed: true } } },
    { clues: { commit } },
  ],
  imported: ["1.0.0 2.0.0 2.1.0", "1.0", { in: ">=2.1.0" }, { clues: { isInNewFile: true } }],
  promoted: [
    PLAIN,
    "1.3",
    {
      in: "1.3.0",
      subjectIn: ">=1.1.0",
      said: { "1.1.0": "1.1", "1.2.0": "1.2" },
    },
    { said: { "1.1.0": "1.1", "1.2.0": "1.1" } },
  ],
  deadline: [PLAIN, "1.2", { in: ">=1.1.0", role: "deprecated" }, { mayBeDeadline: true }],
  distant: [PLAIN, "1.3", { in: ">=1.2.0" }, { in: ">=1.1.0" }],
  announced: [
    PLAIN,
    "1.2",
    { in: ">=1.1.0" },
    { subject: { name: "unzip" } },
    { notes: { "1.2.0": "Add `unzip`." } },
  ],
  "other-manual": [PLAIN, "TODO", early, { sample: "v18.3.0" }],
};

test.each(Object.entries(CASES))("%s", (id, [releases, text, history, change, facts]) => {
  const [without, spared] = [history, { ...history, ...change }].flatMap((one) =>
    verdicts(timeline(releases, facts), [annotation(text, one)]),
  );
  expect(without).toMatch(/^wrong /);
  expect(spared).toMatch(new RegExp(`^unjudged \\S+ ${id}$`));
});

test("distant: a patch of a later minor is no guess at the next release", () => {
  const judged = (text) => verdicts(timeline("1.1.0 1.2.0 1.6.0"), [annotation(text, { in: ">=1.2.0" })]);
  expect(judged("1.4.0")).toEqual(["wrong shipped-earlier 1.2.0"]);
  expect(judged("1.4.2")).toEqual(["unjudged shipped-earlier distant"]);
  const typo = [annotation("1.3.1", { in: ">=1.2.1" })];
  expect(verdicts(timeline("1.2.0 1.2.1 1.6.0"), typo)).toEqual(["wrong shipped-earlier 1.2.1"]);
});

test("convention: one notice for a number that is wrong 25 times, and more often than right", () => {
  const judged = (wrong, right) =>
    verdicts(
      timeline(PLAIN),
      [...Array(wrong).fill(early), ...Array(right).fill({ in: ">=1.1.0" })].map((one) =>
        annotation("1.1", one),
      ),
    );
  expect(judged(25, 1).slice(0, 2)).toEqual(["unjudged not-in-release convention", "unjudged convention"]);
  for (const [first] of [judged(24, 1), judged(25, 25)]) expect(first).toBe("wrong not-in-release 1.3.0");
});

test("each has a test, and fires in the repository that it names", () => {
  expect(EXCEPTIONS.map(({ id }) => id).sort()).toEqual([...Object.keys(CASES), "convention"].sort());
  for (const { id, repository } of EXCEPTIONS)
    expect(readFileSync(`scripts/corpus/expected/${repository.replace("/", "+")}.txt`, "utf8")).toContain(
      `exception ${id}:`,
    );
});
