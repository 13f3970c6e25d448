import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { importHistory } from "../../scripts/lib/scratch.mjs";
import { check, cut, repin } from "../../src/tooling.js";
import { changelog, folder, packageJson, table } from "../helpers.js";

const event = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      kind: fc.constant("feature"),
      pin: fc.constantFrom("next", "guess", "guess"),
      /** How many releases went out while its branch was open. Such a branch comes in by a merge. */
      staleBy: fc.constantFrom(0, 0, 1, 2),
      withEvidence: fc.boolean(),
    }),
  },
  {
    weight: 4,
    arbitrary: fc.record({
      kind: fc.constant("release"),
      level: fc.constantFrom("patch", "minor", "minor", "major"),
      runsStep: fc.constantFrom(true, true, false),
      chanceWords: fc.boolean(),
      record: fc.constantFrom("both", "both", "both", "both", "tag only", "notes only"),
    }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("side release"), line: fc.nat(), takes: fc.nat() }) },
  {
    weight: 1,
    arbitrary: fc.record({ kind: fc.constantFrom("rename row", "move code", "move table"), which: fc.nat() }),
  },
);
const histories = fc.record({
  events: fc.array(event, { minLength: 4, maxLength: 16, size: "max" }),
  hasPackageJson: fc.boolean(),
});

/** Plays the events out, and keeps the features that each release really has. */
function simulate({ events, hasPackageJson }) {
  const features: { id: string; name: string; since: string; file?: string }[] = [];
  const main = [{ version: "1.0.0", mark: 1, has: new Set<string>(), isTagged: true }];
  const side: typeof main = [];
  const notes = { "1.0.0": "Start." };
  const commits: object[] = [];
  const written = new Set<string>();
  let tableFile = "src/floors.ts";

  function tree(rows) {
    const floors = rows.map(({ id, name, since, file }) => [
      name,
      { since, keyword: id, ...(file && { evidence: { file, text: `<${id}>` } }) },
    ]);
    const code = rows.flatMap(({ id, file }) => (file ? [[file, `<${id}>\n`]] : []));
    const files = {
      [tableFile]: table(Object.fromEntries(floors))["src/floors.ts"],
      "release-floors.json": JSON.stringify({ table: tableFile }),
      ...changelog(notes),
      ...Object.fromEntries(code),
      ...(hasPackageJson && {
        "package.json": JSON.stringify(packageJson(main.at(-1)?.version)["package.json"]),
      }),
    };
    for (const file of Object.keys(files)) written.add(file);
    return { ...Object.fromEntries([...written].map((file) => [file, null])), ...files };
  }
  const commit = (more = {}, rows = features) => commits.push({ files: tree(rows), ...more });
  const back = (steps = 0) => main.at(-1 - steps) ?? main[0];
  const nextMinor = (steps = 0) => semver.inc(back(steps).version, "minor");

  commit({ tag: "v1.0.0" });
  for (const [index, drawn] of events.entries()) {
    const chosen = features[drawn.which % features.length];
    if (drawn.kind === "feature") {
      const id = `f${index}x`;
      const since = drawn.pin === "next" ? "next" : nextMinor(drawn.staleBy);
      features.push({ id, name: id, since, ...(drawn.withEvidence && { file: `lib/${id}.txt` }) });
      const merge = drawn.staleBy > 0 && commits.push({ branch: id, from: back(drawn.staleBy).mark });
      commit({ merge });
    } else if (drawn.kind === "release") {
      const version = semver.inc(back().version, drawn.level);
      const shipping = features.filter(({ id }) => !back().has.has(id));
      for (const feature of shipping)
        if (drawn.runsStep && ["next", nextMinor()].includes(feature.since)) feature.since = version;
      const words = drawn.chanceWords ? events.map((_event, at) => `f${at}x`) : shipping.map(({ id }) => id);
      if (drawn.record !== "tag only") notes[version] = ["Upkeep", ...words].join(" ");
      const isTagged = drawn.record !== "notes only";
      main.push({ version, mark: commits.length + 1, has: new Set(features.map(({ id }) => id)), isTagged });
      commit({ tag: isTagged && `v${version}`, annotated: index % 2 === 0 });
    } else if (drawn.kind === "side release") {
      const base = main[drawn.line % main.length];
      const version = semver.inc(base.version, "patch");
      if (base === back() || [...main, ...side].some((release) => release.version === version)) continue;
      const rows = features.filter(({ id }, at) => base.has.has(id) || at === drawn.takes % features.length);
      side.push({ version, mark: 0, has: new Set(rows.map(({ id }) => id)), isTagged: true });
      commit({ branch: `line-${version}`, from: base.mark, tag: `v${version}` }, rows);
    } else {
      if (drawn.kind === "move table") tableFile = `moved/${index}/pins.ts`;
      else if (drawn.kind === "rename row" && chosen) chosen.name = `renamed${index}`;
      else if (chosen?.file) chosen.file = `moved/${index}.txt`;
      commit();
    }
  }
  return { commits, features, main, side };
}

function covers({ since, backports = [] as string[] }, version) {
  const ranges = backports.map((backport) =>
    semver.patch(backport) === 0 ? `^${backport}` : `~${backport}`,
  );
  return [...(since === "next" ? [] : [`>=${since}`]), ...ranges].some((range) =>
    semver.satisfies(version, range),
  );
}

test("in random histories, what is called proven is true and no command writes a false value", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(histories, async (drawn) => {
      const { commits, features, main, side } = simulate(drawn);
      const project = importHistory(folder().init(), commits);
      const releases = [...main, ...side];
      const has = ({ name }, release) =>
        release.has.has(features.find((feature) => feature.name === name)?.id);
      const promisesTooMuch = (floor) =>
        releases.some((release) => covers(floor, release.version) && !has(floor, release));
      const isLate = (floor) =>
        main.some((release) => has(floor, release) && !covers(floor, release.version));
      const isComplete = main.every(({ isTagged }) => isTagged);

      const before = await check({ cwd: project.dir, requireGit: true });
      for (const { code } of before.findings) seen.add(code);
      const isWrong = (floor) => promisesTooMuch(floor) || isLate(floor);
      const isExact = (floor) => floor.since === main.find((release) => has(floor, release))?.version;
      expect(
        before.floors.filter((floor) => floor.status !== "broken" && floor.proven && isWrong(floor)),
      ).toEqual([]);
      expect(before.floors.filter((floor) => floor.status === "broken" && isExact(floor))).toEqual([]);

      const repinned = await repin({ cwd: project.dir, backports: true });
      const moved = repinned.floors.filter(({ since }, at) => since !== before.floors[at].since);
      expect(moved.filter((floor) => promisesTooMuch(floor))).toEqual([]);
      if (repinned.floors.some(({ backports }) => backports)) seen.add("backports");
      if (!isComplete) return;

      expect(before.floors.filter(({ proven }) => !proven)).toEqual([]);
      for (const floor of repinned.floors)
        expect(releases.filter((release) => covers(floor, release.version) !== has(floor, release))).toEqual(
          [],
        );

      const version = semver.inc(main.at(-1)?.version, "major");
      const notes = features.map(({ id }) => id).join(" ");
      const released = await cut({ cwd: project.commit("chore: repin").dir, release: version, notes });
      expect(released.ok).toBe(repinned.ok);
      for (const floor of released.ok ? released.floors : [])
        expect([promisesTooMuch(floor), isLate(floor), covers(floor, version)]).toEqual([false, false, true]);
    }),
    { numRuns: 70 },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(["not-in-release", "shipped-earlier", "never-released", "backports"]),
  );
});
