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
  {
    weight: 3,
    arbitrary: fc.record({
      kind: fc.constantFrom("deprecated", "removed", "removed"),
      pin: fc.constantFrom("next", "minor", "major"),
      which: fc.nat(),
    }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("side release"), line: fc.nat(), takes: fc.nat() }) },
  {
    weight: 1,
    arbitrary: fc.record({ kind: fc.constantFrom("rename row", "move code", "move table"), which: fc.nat() }),
  },
);
const histories = fc.record({
  events: fc.array(event, { minLength: 6, maxLength: 20, size: "max" }),
  hasPackageJson: fc.boolean(),
});

/** What a release would have of a feature. */
function factsOf({ id, deprecated = "", removed = "" }) {
  return [removed ? `removed ${id}` : id, ...(deprecated ? [`deprecated ${id}`] : [])];
}

/** Plays the events out, and keeps the features that each release really has. */
function simulate({ events, hasPackageJson }) {
  const features: {
    id: string;
    name: string;
    since: string;
    file?: string;
    deprecated?: string;
    removed?: string;
  }[] = [];
  const main = [{ version: "1.0.0", mark: 1, has: new Set<string>(), isTagged: true }];
  const side: typeof main = [];
  const notes = { "1.0.0": "Start." };
  const commits: object[] = [];
  const written = new Set<string>();
  let tableFile = "src/floors.ts";

  function tree(rows) {
    const floors = rows.map(({ id, name, file, ...pins }) => [
      name,
      { ...pins, keyword: id, ...(file && { evidence: { file, text: `<${id}>` } }) },
    ]);
    const code = rows.flatMap(({ id, file, removed }) => (file && !removed ? [[file, `<${id}>\n`]] : []));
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
  const isSettled = ({ since }) => since === "next" || semver.lte(since, back().version);

  commit({ tag: "v1.0.0" });
  for (const [index, drawn] of events.entries()) {
    const chosen = features[drawn.which % features.length];
    if (drawn.kind === "feature") {
      const id = `f${index}x`;
      const since = drawn.pin === "next" ? "next" : nextMinor(drawn.staleBy);
      features.push({ id, name: id, since, ...(drawn.withEvidence && { file: `lib/${id}.txt` }) });
      const merge = drawn.staleBy > 0 && commits.push({ branch: id, from: back(drawn.staleBy).mark });
      commit({ merge });
    } else if (drawn.kind === "deprecated" || drawn.kind === "removed") {
      if (!chosen || !back().has.has(chosen.id) || chosen.removed || chosen[drawn.kind]) continue;
      // Numbers that are out of order would be bad input.
      const isPlain = drawn.pin === "next" || drawn.kind === "deprecated" || !isSettled(chosen);
      chosen[drawn.kind] = isPlain ? "next" : semver.inc(back().version, drawn.pin);
      commit();
    } else if (drawn.kind === "release") {
      const version = semver.inc(back().version, drawn.level);
      const has = new Set(features.flatMap(factsOf));
      const pending = ["next", nextMinor(), semver.inc(back().version, "major")];
      const shipping = features.filter((feature) => factsOf(feature).some((fact) => !back().has.has(fact)));
      for (const feature of drawn.runsStep ? shipping : []) {
        if (!back().has.has(feature.id) && !feature.removed && pending.slice(0, 2).includes(feature.since))
          feature.since = version;
        for (const end of isSettled(feature) ? ["deprecated", "removed"] : [])
          if (!back().has.has(`${end} ${feature.id}`) && pending.includes(feature[end]))
            feature[end] = version;
      }
      const words = drawn.chanceWords ? events.map((_event, at) => `f${at}x`) : shipping.map(({ id }) => id);
      if (drawn.record !== "tag only") notes[version] = ["Upkeep", ...words].join(" ");
      const isTagged = drawn.record !== "notes only";
      main.push({ version, mark: commits.length + 1, has, isTagged });
      commit({ tag: isTagged && `v${version}`, annotated: index % 2 === 0 });
    } else if (drawn.kind === "side release") {
      const base = main[drawn.line % main.length];
      const version = semver.inc(base.version, "patch");
      if (base === back() || [...main, ...side].some((release) => release.version === version)) continue;
      const rows = features.flatMap(({ deprecated, removed, ...row }, at) =>
        base.has.has(row.id) || (at === drawn.takes % features.length && !removed)
          ? { ...row, ...(base.has.has(`deprecated ${row.id}`) && { deprecated }) }
          : [],
      );
      side.push({ version, mark: 0, has: new Set(rows.flatMap(factsOf)), isTagged: true });
      commit({ branch: `line-${version}`, from: base.mark, tag: `v${version}` }, rows);
    } else {
      if (drawn.kind === "move table") tableFile = `moved/${index}/pins.ts`;
      else if (drawn.kind === "rename row" && chosen) chosen.name = `renamed${index}`;
      else if (chosen?.file && !chosen.removed) chosen.file = `moved/${index}.txt`;
      commit();
    }
  }
  return { commits, features, main, side };
}

function covers({ since, backports = [] as string[], removed = "next" }, version) {
  if (removed !== "next" && semver.gte(version, removed)) return false;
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
      const has = ({ name }, release, end = "") =>
        release.has.has(end + String(features.find((feature) => feature.name === name)?.id));
      const endOf = (floor, end) => main.find((release) => has(floor, release, `${end} `))?.version;
      const endsAreExact = (floor) =>
        ["deprecated", "removed"].every((end) => {
          const first = endOf(floor, end);
          return first === undefined ? [undefined, "next"].includes(floor[end]) : floor[end] === first;
        });
      const misdatesDeprecation = (floor) =>
        (endOf(floor, "deprecated") ?? floor.deprecated) !== floor.deprecated;
      const promisesTooMuch = (floor) =>
        releases.some((release) => covers(floor, release.version) && !has(floor, release));
      const isLate = (floor) =>
        main.some((release) => has(floor, release) && !covers(floor, release.version));
      const isComplete = main.every(({ isTagged }) => isTagged);

      const before = await check({ cwd: project.dir, requireGit: true });
      for (const { code } of before.findings) seen.add(code);
      const isWrong = (floor) => promisesTooMuch(floor) || isLate(floor) || misdatesDeprecation(floor);
      const isExact = (floor) =>
        floor.since === main.find((release) => has(floor, release))?.version && endsAreExact(floor);
      expect(
        before.floors.filter((floor) => floor.status !== "broken" && floor.proven && isWrong(floor)),
      ).toEqual([]);
      expect(before.floors.filter((floor) => floor.status === "broken" && isExact(floor))).toEqual([]);

      const repinned = await repin({ cwd: project.dir, backports: true });
      const movedIn = (field) =>
        repinned.floors.filter((floor, at) => floor[field] !== before.floors[at][field]);
      const asIfRemoved = (floor) => ({ ...floor, removed: endOf(floor, "removed") });
      expect(movedIn("since").map(asIfRemoved).filter(promisesTooMuch)).toEqual([]);
      for (const end of ["deprecated", "removed"]) {
        const dated = movedIn(end).filter((floor) => releases.some(({ version }) => version === floor[end]));
        expect(dated.filter((floor) => floor[end] !== endOf(floor, end))).toEqual([]);
        if (dated.length > 0) seen.add(end);
      }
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
        expect([isWrong(floor), covers(floor, version)]).toEqual([false, floor.removed === undefined]);
    }),
    { numRuns: Number(process.env.RUNS ?? 50) },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "not-in-release",
      "shipped-earlier",
      "never-released",
      "backports",
      "deprecated",
      "removed",
    ]),
  );
});
