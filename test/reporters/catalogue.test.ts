// The advice in a finding depends on what is known. Wrong advice would lead a person to a wrong pin.
import { expect, test } from "vitest";
import { audit, check } from "../../src/tooling.js";
import { history } from "../claims/annotations/history.js";
import { changelog, folder, release, released, table } from "../helpers.js";

const withEvidence = (since, file) => ({ zip: { since, keyword: "zip", evidence: { file } } });

test.each([
  [{ zip: "1.5.0", tar: "1.5.0" }, /release 1\.6\.0 does not have it\. No later release has it either/],
  [
    withEvidence("1.4.0", "zip.ts"),
    /does not show its evidence\. Every release from 1\.5\.0 on[^]*If its file moved/,
  ],
  [withEvidence("1.5.0", "zpi.ts"), /The work tree does not show the evidence either/],
  [
    withEvidence("next", "zip.ts"),
    /^zip is pending, but it already shipped in 1\.5\.0\.\n.*matches too early/,
  ],
  [
    { zip: "1.4.5" },
    /^zip is pinned to 1\.4\.5, but CHANGELOG\.md lists no such release\. It first shipped in 1\.5\.0\.$/,
  ],
  [{ zip: { since: "1.5.0", keyword: "rar" } }, /Git shows that the pin is right/],
  [{ tar: "1.2.0" }, /Name the first release that has it, or "next"/],
  [{ tar: "3.0.0" }, /"next", or 1\.7\.0, the next minor after 1\.6\.0\./],
])("%j", async (floors, message) => {
  const project = release(
    release(released({ ...table({ zip: "1.5.0" }), "zip.ts": "" }), "1.5.0", "zip"),
    "1.6.0",
  );
  expect((await check(project.write(table(floors)))).findings[0].message).toMatch(message);
});

test("a long list of candidates is cut short", async () => {
  const notes = Object.fromEntries(Array.from({ length: 10 }, (_, minor) => [`1.${minor}.0`, "zip"]));
  const { findings } = await check(folder({ ...changelog(notes), ...table({ zip: "1.0.5" }) }));
  expect(findings[0].message).toMatch(/: 1\.0\.0, .*, 1\.7\.0 and 2 more\.$/);
});

test("an annotation with a remark is not said to date its whole subject", async () => {
  const zip = (note) => ({ "a.py": `def zip():\n    """\n    Zips.\n\n    ${note}\n    """\n` });
  const project = history({ "1.0.0": zip(""), "1.2.0": zip(".. versionadded:: 1.1.0 *level* parameter.") });
  expect((await audit({ cwd: project.dir, unjudged: true })).notices[0]).toMatch(
    /: This annotation of zip says 1\.1\.0,/,
  );
});
