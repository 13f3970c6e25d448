import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { importHistory } from "../../scripts/lib/scratch.mjs";
import { check, repin } from "../../src/tooling.js";
import { folder } from "../helpers.js";

const NAMES = ["alpha", "bravo", "delta", "gamma"];
const step = (kind, weight, more = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), which: fc.nat(3), ...more }),
});
const histories = fc.record({
  events: fc.array(
    fc.oneof(
      step("add", 5, { byMerge: fc.boolean() }),
      step("remove", 1),
      step("move", 1),
      step("release", 6, {
        level: fc.constantFrom("patch", "minor", "minor", "major"),
        isTagged: fc.nat(7).map(Boolean),
      }),
      step("prerelease", 1),
      step("hotfix", 1, { from: fc.nat() }),
      step("sibling", 1),
    ),
    { minLength: 6, maxLength: 18, size: "max" },
  ),
  /** For each feature, which release its annotation names: the true one, or else some other. */
  claims: fc.array(fc.option(fc.nat(), { freq: 2 }), { minLength: 4, maxLength: 4 }),
  isWorkspace: fc.boolean(),
});

/** Each feature is one file, with a numbered annotation, a placeholder and a floor's evidence. */
const source = (name, number) =>
  `/** @since ${number} */\nexport function ${name}() {}\n\n/** Makes ${name} ready. @since SOON */\nexport function ${name}Setup() {}\n`;

function simulate({ events, isWorkspace }, numbers) {
  const [dir, prefix] = isWorkspace ? ["p/a/", "a@"] : ["", "v"];
  const files = new Map();
  const [main, previews, hotfixes, commits, written] = [[], [], [], [], new Set()];
  let [version, siblings] = ["1.0.0", 0];
  function commit(more = {}, features = files, stated = version) {
    const tree = {
      "package.json": JSON.stringify({ private: true, workspaces: ["p/*"] }),
      ...(isWorkspace && { "p/b/package.json": JSON.stringify({ name: "b", version: `1.${siblings}.0` }) }),
      [`${dir}package.json`]: JSON.stringify({ name: "a", version: stated }),
      ...Object.fromEntries([...features].map(([name, file]) => [dir + file, source(name, numbers[name])])),
    };
    for (const file of Object.keys(tree)) written.add(file);
    return commits.push({
      files: { ...Object.fromEntries([...written].map((file) => [file, null])), ...tree },
      ...more,
    });
  }
  const release = (isTagged) =>
    main.push({
      version,
      isTagged,
      files: new Map(files),
      mark: commit({ tag: isTagged && prefix + version }),
    });

  release(true);
  for (const [at, event] of events.entries()) {
    const name = NAMES[event.which];
    if (event.kind === "add" && !files.has(name)) {
      files.set(name, `src/${name}.js`);
      commit({
        merge:
          event.byMerge &&
          commit(
            { branch: `topic${at}`, from: main.at(-1).mark },
            new Map([...main.at(-1).files, [name, files.get(name)]]),
          ),
      });
    } else if (event.kind === "remove" && files.delete(name)) commit();
    else if (event.kind === "move" && files.has(name))
      commit({}, files.set(name, `src/moved${at}/${name}.js`));
    else if (event.kind === "release") {
      version = semver.inc(version, event.level);
      previews.length = 0;
      release(event.isTagged);
    } else if (event.kind === "prerelease") {
      version =
        previews.length > 0 ? semver.inc(version, "prerelease") : semver.inc(version, "preminor", "rc");
      previews.push({ version, files: new Map(files) });
      commit({ tag: prefix + version });
    } else if (event.kind === "sibling" && isWorkspace) commit({ tag: `b@1.${++siblings}.0` });
    else if (event.kind === "hotfix") {
      const base = main[event.from % main.length];
      const patch = semver.inc(base.version, "patch");
      if (base === main.at(-1) || [...main, ...hotfixes].some((one) => one.version === patch)) continue;
      const picked = new Map([...base.files, ...(files.has(name) ? [[name, files.get(name)]] : [])]);
      hotfixes.push({ version: patch, files: picked });
      commit({ branch: `line${at}`, from: base.mark, tag: prefix + patch }, picked, patch);
    }
  }
  commit();
  return { commits, files, main, previews, hotfixes, dir };
}

/** The first of the unbroken run of stable releases that have it. */
const firstOf = ({ main }, name) => main[main.findLastIndex(({ files }) => !files.has(name)) + 1]?.version;

test("floors, placeholders and annotations agree on generated histories, and say nothing false", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(histories, async (drawn) => {
      const plan = simulate(drawn, {});
      const { main, previews, hotfixes, files, dir } = plan;
      const coming = semver.inc(previews.at(-1)?.version ?? main.at(-1).version, "minor");
      const numbers = Object.fromEntries(
        NAMES.map((name, at) => [
          name,
          drawn.claims[at] === null
            ? (firstOf(plan, name) ?? coming)
            : main[drawn.claims[at] % main.length].version,
        ]),
      );
      fc.pre(files.size > 0 && main.at(-1).isTagged);
      const project = importHistory(folder().init(), simulate(drawn, numbers).commits).write({
        [`${dir}release-floors.json`]: {
          annotations: true,
          placeholders: [{ token: "SOON", files: "src/**" }],
        },
        [`${dir}floors.json`]: Object.fromEntries(
          [...files].map(([name, file]) => [name, { since: "next", exempt: "x", evidence: { file } }]),
        ),
      });
      const cwd = project.path(dir);
      const { findings, notices, floors, annotations } = await check({ cwd });
      const isComplete = main.every(({ isTagged }) => isTagged);
      let trueNumbers = 0;

      for (const [name, file] of files) {
        const first = firstOf(plan, name);
        const previewed = previews.at(-1)?.files.has(name) ? coming : undefined;
        const [number, token] = [1, 4].map((line) =>
          findings.find((one) => one.file === file && one.line === line),
        );
        const floor = findings.find((one) => one.floor === name);
        // A hotfix is a floor's first release only if every later release has the feature.
        const all = [...main, ...hotfixes].sort((left, right) => semver.compare(left.version, right.version));
        const covering = all[all.findLastIndex((one) => !one.files.has(name)) + 1]?.version;
        const answers = [
          [number?.expected, first ?? coming],
          [token?.expected, first ?? previewed],
          [floor?.expected, covering],
        ];
        const isTrue = numbers[name] === (first ?? coming);
        const isMentioned = number !== undefined || notices.some((text) => text.startsWith(`${file}:1:`));
        const row = floors.find((one) => one.name === name);
        trueNumbers += Number(isTrue);
        const faults = {
          "a false value": answers.some(([said, truth]) => said !== undefined && said !== truth),
          "a false alarm": isTrue && number !== undefined,
          "a shipped floor is proven pending": row.proven && row.status === "pending" && first !== undefined,
          "a token is not dated": isComplete && token?.expected !== (first ?? previewed),
          "a wrong number passes in silence": isComplete && !isTrue && !isMentioned,
        };
        expect(Object.keys(faults).filter((fault) => faults[fault])).toEqual([]);
        for (const one of [number, token, floor])
          if (one?.expected) seen.add(`${one.floor ? "floor" : one.line} ${one.code}`);
      }
      expect(annotations.proven).toBeLessThanOrEqual(trueNumbers);
      expect(annotations.proven).toBeGreaterThanOrEqual(isComplete ? trueNumbers : 0);

      // What is written is what was expected, and holds at the next run.
      const { changes } = await repin({ cwd });
      expect(changes.map(({ to }) => to).sort()).toEqual(
        findings.flatMap(({ expected }) => expected ?? []).sort(),
      );
      expect((await check({ cwd })).findings.filter(({ expected }) => expected)).toEqual([]);
    }),
    { numRuns: Number(process.env.RUNS ?? 15) },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(["floor shipped-earlier", "1 not-in-release", "4 placeholder-shipped"]),
  );
});
