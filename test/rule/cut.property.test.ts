import fc from "fast-check";
import { expect, test } from "vitest";
import { table } from "../helpers.js";
import { released } from "./in-memory.js";

const NAMES = ["zip", "tar", "rar"];
const often = (usual, rare) => fc.oneof({ weight: 6, arbitrary: usual }, { weight: 1, arbitrary: rare });
const pin = often(
  fc.constantFrom("next", "1.6.0"),
  fc.constantFrom("1.4.0", "1.5.0", "1.5.1", "1.6.0-rc.1", "1.7.0", "2.0.0"),
);
const floor = fc.record({
  since: pin,
  kind: fc.constantFrom("keyword", "keyword", "exempt", "held", "evidence"),
  copy: often(fc.constant(undefined), pin),
  inNotes: fc.constantFrom(true, true, true, false),
});
const ending = fc.record({
  fields: fc.constantFrom(
    {},
    {},
    ...["next", "1.6.0", "2.0.0"].flatMap((end) => [{ deprecated: end }, { removed: end }]),
    { deprecated: "next", removed: "next" },
    { deprecated: "1.5.0", removeBy: "2.0.0" },
    { removeBy: "1.7.0" },
  ),
  hasEvidence: fc.boolean(),
  isCodeWrong: often(fc.constant(false), fc.constant(true)),
});

function entry(name, { since, kind }) {
  if (kind === "exempt") return { since, exempt: "a chore" };
  if (kind === "held") return { since: "next", keyword: name, hold: "a flag" };
  return { since, keyword: name, ...(kind === "evidence" && { evidence: { file: "code.txt", text: name } }) };
}

test("whatever the cut lets through the guard accepts, and a refused cut writes nothing", () => {
  const outcomes = { cut: 0, refused: 0 };
  fc.assert(
    fc.property(
      fc.array(floor, { maxLength: NAMES.length }),
      ending,
      fc.constantFrom("1.4.1", "1.5.1", "1.6.0", "1.6.0", "1.6.0-rc.1", "1.7.0", "2.0.0"),
      (floors, { fields, hasEvidence, isCodeWrong }, version) => {
        const old = { since: "1.5.0", keyword: "old", ...(hasEvidence && { evidence: { file: "old.txt" } }) };
        const entries = floors.map((drawn, index) => [NAMES[index], entry(NAMES[index], drawn)] as const);
        const copies = entries.map(
          ([name, { since }], index) => `${floors[index].copy ?? since} floor:${name}\n`,
        );
        const project = released({ ...table({ old }), "old.txt": "old" }).release("1.5.0", "old and zip");
        project.commit({
          ...table({ old: { ...old, ...fields }, ...Object.fromEntries(entries) }),
          "docs.md": copies.join(""),
          "code.txt": "zip tar",
          "old.txt": "removed" in fields === isCodeWrong ? "old" : null,
        });
        const before = project.bump(
          version,
          ["old", ...NAMES.filter((_name, at) => floors[at]?.inNotes)].join(" "),
        ).files;

        const { ok } = project.cut();
        outcomes[ok ? "cut" : "refused"]++;
        expect(ok || project.files === before).toBe(true);
        if (!ok) return;
        expect(project.check().findings).toEqual([]);
        const tagged = project.commit().tag(version).check();
        expect(tagged.findings).toEqual([]);
        if (version === "1.4.1") return;
        const pins = tagged.floors.flatMap(({ status, since, deprecated, removed }) =>
          status === "held" ? [] : [since, deprecated ?? [], removed ?? []].flat(),
        );
        expect(pins.filter((value) => !project.tags.has(value))).toEqual([]);
      },
    ),
    { numRuns: 600 },
  );
  expect(Math.min(outcomes.cut, outcomes.refused)).toBeGreaterThan(100);
});
