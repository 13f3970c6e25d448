import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { importHistory } from "../../scripts/lib/scratch.mjs";
import { check, repin } from "../../src/tooling.js";
import { changelog, folder, table } from "../helpers.js";

const merge = fc.record({
  pin: fc.constantFrom("next", "guess", "guess"),
  /** How many releases went out while its branch was open. */
  staleBy: fc.constantFrom(0, 0, 1, 2),
  withEvidence: fc.boolean(),
});
const cut = fc.record({
  level: fc.constantFrom("patch", "minor", "minor", "major"),
  runsStep: fc.constantFrom(true, true, false),
  chanceWords: fc.boolean(),
  annotated: fc.boolean(),
});
const events = fc.array(fc.oneof(merge, cut), { minLength: 3, maxLength: 16, size: "max" });

/** Plays the events out, and keeps each feature's true first release. */
function simulate(drawn) {
  const everyName = drawn.map((_event, index) => `f${index}x`);
  const versions = ["1.0.0"];
  const notes = { "1.0.0": "Start." };
  const floors = {};
  const truth = {};
  const commits: object[] = [];
  const commit = (more = {}) =>
    commits.push({
      files: { ...table(floors), ...changelog(notes), "code.txt": Object.keys(floors).join(" ") },
      ...more,
    });

  commit({ tag: "v1.0.0" });
  for (const [index, event] of drawn.entries()) {
    const nextMinor = (behind = 0) => semver.inc(versions.at(-1 - behind) ?? versions[0], "minor");
    if ("pin" in event) {
      const name = everyName[index];
      const evidence = event.withEvidence && { evidence: { file: "code.txt", text: name } };
      floors[name] = {
        since: event.pin === "next" ? "next" : nextMinor(event.staleBy),
        keyword: name,
        ...evidence,
      };
      commit();
      continue;
    }
    const version = semver.inc(versions.at(-1), event.level);
    const shipping = Object.keys(floors).filter((name) => truth[name] === undefined);
    for (const name of shipping) {
      truth[name] = version;
      if (event.runsStep && ["next", nextMinor()].includes(floors[name].since)) floors[name].since = version;
    }
    notes[version] = ["Upkeep", ...(event.chanceWords ? everyName : shipping)].join(" ");
    versions.push(version);
    commit({ tag: `v${version}`, annotated: event.annotated });
  }
  const isRight = (name, since) =>
    truth[name] === undefined
      ? ["next", semver.inc(versions.at(-1), "minor")].includes(since)
      : since === truth[name];
  return { commits, isRight };
}

test("in random histories every wrong pin is red, no right pin is, and repin reaches the truth", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(events, async (drawn) => {
      const { commits, isRight } = simulate(drawn);
      const project = importHistory(folder().init(), commits);
      const { floors, findings } = await check({ cwd: project.dir, requireGit: true });
      const wrong = floors.filter(({ name, since }) => !isRight(name, since)).map(({ name }) => name);
      expect(findings.map(({ floor }) => floor)).toEqual(wrong);
      for (const { code } of findings) seen.add(code);

      await repin(project);
      const after = await check(project);
      expect(after.findings).toEqual([]);
      expect(after.floors.filter(({ name, since }) => !isRight(name, since))).toEqual([]);
    }),
    { numRuns: 100 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(["not-in-release", "shipped-earlier", "never-released"]));
});
