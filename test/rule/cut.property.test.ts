import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check, cut } from "../../src/tooling.js";
import { bump, release, released, snapshot, table } from "../helpers.js";

const NAMES = ["zip", "tar", "rar"];
const pin = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom("next", "1.6.0") },
  { weight: 1, arbitrary: fc.constantFrom("1.4.0", "1.5.0", "1.5.1", "1.6.0-rc.1", "1.7.0", "2.0.0") },
);
const floor = fc.record({
  since: pin,
  kind: fc.constantFrom("keyword", "keyword", "exempt", "held", "evidence"),
  copy: fc.oneof({ weight: 9, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: pin }),
  inNotes: fc.constantFrom(true, true, true, false),
});

function entry(name, { since, kind }) {
  if (kind === "exempt") return { since, exempt: "a chore" };
  if (kind === "held") return { since: "next", keyword: name, hold: "a flag" };
  return { since, keyword: name, ...(kind === "evidence" && { evidence: { file: "code.txt", text: name } }) };
}

test("whatever the cut lets through the guard accepts, and a refused cut writes nothing", async () => {
  const config = { mirrors: "docs.md", placeholders: [{ token: "SOON", files: "docs.md" }] };
  const project = released({ ...table({ old: "1.5.0" }), "docs.md": "", "release-floors.json": config });
  release(project, "1.5.0", "old and zip");
  const outcomes = { cut: 0, refused: 0 };

  await fc.assert(
    fc.asyncProperty(
      fc.array(floor, { minLength: 1, maxLength: NAMES.length }),
      fc.constantFrom("1.4.1", "1.5.1", "1.6.0", "1.6.0", "1.6.0-rc.1", "1.7.0", "2.0.0"),
      async (floors, version) => {
        const entries = floors.map((drawn, index) => [NAMES[index], entry(NAMES[index], drawn)] as const);
        const copies = entries.map(
          ([name, { since }], index) => `${floors[index].copy ?? since} floor:${name}\n`,
        );
        project.git("reset", "--quiet", "--hard", "v1.5.0");
        project.commit("feat: work", {
          ...table({ old: "1.5.0", ...Object.fromEntries(entries) }),
          "docs.md": `${copies.join("")}Added in SOON\n`,
          "code.txt": "zip tar",
        });
        const before = snapshot(
          bump(project, version, NAMES.filter((_name, index) => floors[index]?.inNotes).join(" ")),
        );

        const { ok } = await cut(project);
        outcomes[ok ? "cut" : "refused"]++;
        expect(isDeepStrictEqual(snapshot(project), before)).toBe(!ok);
        if (!ok) return;
        expect((await check(project)).findings).toEqual([]);
        project.commit("chore: release").git("tag", `v${version}`);
        const tagged = await check(project);
        project.git("tag", "--delete", `v${version}`);
        expect(tagged.findings).toEqual([]);
        expect(tagged.floors.filter(({ status }) => status === "pending")).toEqual([]);
      },
    ),
    { numRuns: 120 },
  );
  expect(Math.min(outcomes.cut, outcomes.refused)).toBeGreaterThan(20);
});
