import { describe, expect, test } from "vitest";
import { check, cut, repin } from "../../../../src/tooling.js";
import { bump, clone, folder, release, repository, snapshot, table, verdicts } from "../../../helpers.js";

const config = (rule) => ({ "release-floors.json": { placeholders: [{ files: "**/*", ...rule }] } });
const SHORT = { token: "REPLACEME", format: "{major}.{minor}" };

async function stamped(rule, files, version) {
  const project = repository({ ...config(rule), ...files });
  expect((await cut({ cwd: project.dir, release: version, notes: "zip" })).findings).toEqual([]);
  return snapshot(project);
}

test("the config is never stamped, nor a file that ! excludes", async () => {
  const rule = { token: "REPLACEME", files: ["**/*", "!CONTRIBUTING.md"] };
  const files = await stamped(
    rule,
    { "CONTRIBUTING.md": "Write REPLACEME.", "api.md": "REPLACEME" },
    "1.5.0",
  );
  expect(files).toMatchObject({ "CONTRIBUTING.md": "Write REPLACEME.", "api.md": "1.5.0" });
  expect(JSON.parse(files["release-floors.json"])).toEqual(config(rule)["release-floors.json"]);
});

test("on a prerelease a placeholder gets the version it leads to, and a floor the prerelease", async () => {
  const rule = { token: "@since TODO", format: "@since {major}.{minor}.{patch}" };
  const files = await stamped(
    rule,
    { "A.java": " * @since TODO\n", ...table({ zip: "next" }) },
    "1.5.0-rc.1",
  );
  expect(files).toMatchObject({ "A.java": " * @since 1.5.0\n", ...table({ zip: "1.5.0-rc.1" }) });
});

test.each([
  ["a.yml", "added: REPLACEME\n", `added: "1.10"\n`],
  ["a.yml", "added: [REPLACEME, 1.2] # REPLACEME\r\n", `added: ["1.10", 1.2] # 1.10\r\n`],
  [
    "a.yml",
    "a: 'REPLACEME'\nb: since REPLACEME\nc: |\n  REPLACEME\n",
    "a: '1.10'\nb: since 1.10\nc: |\n  1.10\n",
  ],
  ["a.md", "---\nadded: REPLACEME\n---\nadded: REPLACEME\n", `---\nadded: "1.10"\n---\nadded: 1.10\n`],
  ["a.md", "<!-- YAML\nadded: REPLACEME\n-->\n", `<!-- YAML\nadded: "1.10"\n-->\n`],
  [
    "a.yml",
    "REPLACEME: new\n1.2: old\nb: { REPLACEME: REPLACEME }\n",
    `"1.10": new\n1.2: old\nb: { "1.10": "1.10" }\n`,
  ],
  ["a.txt", "REPLACEME and REPLACEME", "1.10 and 1.10"],
])("in %s, %j keeps its meaning at 1.10.0", async (file, before, after) => {
  expect((await stamped(SHORT, { [file]: before }, "1.10.0"))[file]).toBe(after);
});

test("a pattern replaces its whole match, in every quoting", async () => {
  const rule = { pattern: `['"]?<<next>>['"]?`, format: "'{major}.{minor}'" };
  const files = await stamped(
    rule,
    { "default.yml": `a: <<next>>\nb: '<<next>>'\nc: "<<next>>"\n` },
    "1.88.2",
  );
  expect(files["default.yml"]).toBe("a: '1.88'\nb: '1.88'\nc: '1.88'\n");
});

test.each([
  ["a.c", undefined, "REPLACEMENT_CHAR, NO_REPLACEME, REPLACEME_2, _REPLACEME, devREPLACEME", undefined],
  [
    "a.c",
    undefined,
    "vREPLACEME (REPLACEME) acme-REPLACEME.tgz 自REPLACEME起",
    "v1.5.0 (1.5.0) acme-1.5.0.tgz 自1.5.0起",
  ],
  ["a.md", undefined, "_Added in REPLACEME_, not in REPLACEME_2", "_Added in 1.5.0_, not in REPLACEME_2"],
  ["a.md", "v{short}", "REPLACEME or vREPLACEME", "v1.5 or v1.5"],
])("in %s, with the format %s, a token is a whole word of %j", async (file, format, before, after) => {
  const files = await stamped({ token: "REPLACEME", format }, { [file]: before }, "1.5.0");
  expect(Buffer.from(files[file], "latin1").toString()).toBe(after ?? before);
});

test.each([
  ["2.21.0", "2.22.0", "{short}", "2.22"],
  ["2.21.0", "2.21.3", "{short}", "2.21.3"],
  ["2.21.0", "3.0.0-rc.1", "{short}", "3.0"],
  ["22.09.0", "23.01.0", undefined, "23.01.0"],
  ["26.2", "26.3", undefined, "26.3"],
  ["1.2.3.0", "1.2.3.1", undefined, "1.2.3.1"],
  ["1.4", "1.5rc1", undefined, "1.5"],
])("after %s, a cut of %s in the format %s writes %s", async (newest, version, format, text) => {
  const project = repository({ ...config({ token: "REPLACEME", format }) });
  project.git("tag", newest);
  await cut({ cwd: project.commit("feat: a", { a: "REPLACEME" }).dir, release: version });
  expect(project.read("a")).toBe(text);
});

test("a token and a format are text", async () => {
  const files = await stamped(
    { token: "n.e.x.t", format: "$&{version}" },
    { a: "n.e.x.t nXeXxXt" },
    "1.5.0-rc.1",
  );
  expect(files.a).toBe("$&1.5.0-rc.1 nXeXxXt");
});

test("files that git ignores are never touched", async () => {
  const files = await stamped(
    SHORT,
    { ".gitignore": "out\n", "out/a": "REPLACEME", a: "REPLACEME" },
    "1.5.0",
  );
  expect(files).toMatchObject({ "out/a": "REPLACEME", a: "1.5" });
});

test("a pin in an untracked file is refused, since the release commit would miss it", async () => {
  const project = repository({ ...config(SHORT), a: "REPLACEME" }).write({
    "new file": "REPLACEME",
    ...table({ zip: "next" }),
  });
  const before = snapshot(project);
  const { findings } = await cut({ cwd: project.dir, release: "1.5.0", notes: "zip" });
  expect(findings.map(({ code, fix }) => `${code}: ${fix}`)).toEqual([
    `untracked-file: git add -- "new file"`,
    "untracked-file: git add -- src/floors.ts",
  ]);
  expect(snapshot(project)).toEqual(before);
});

test("two settings that claim one place are an error", async () => {
  const placeholders = [
    { token: "SOON", files: "a" },
    { pattern: "SO", files: "a", format: "v{major}" },
  ];
  const { cwd } = folder({ "release-floors.json": { placeholders }, a: "SOON" });
  await expect(cut({ cwd, release: "1.5.0" })).rejects.toThrow(/a:1: two settings would write/);
});

describe("a placeholder that already shipped", () => {
  const method = (name) => `/**\n * @since TODO\n */\nvoid ${name}() {\n  run("${name}");\n}\n\n`;
  const since = (project, file) => project.read(file).match(/(?<=@since ).*/g);

  function history() {
    const project = release(
      repository(config({ token: "@since TODO", format: "@since {major}.{minor}", files: "*.java" })),
      "2.1.0",
    );
    release(project, "2.2.0", "a", { "A.java": `class A {\n${method("a")}` });
    release(project, "2.3.0-rc.1", "b", { "A.java": `class A {\n${method("a")}${method("b")}` });
    release(project, "2.3.0");
    return project.commit("feat: c", { "A.java": `class A {\n${method("a")}${method("b")}${method("c")}` });
  }

  test("is red, stops a cut, and repin stamps the release that first had its line", async () => {
    const project = history();
    const expected = ["placeholder-shipped 2.2.0", "placeholder-shipped 2.3.0"];
    expect(verdicts(await check(project))).toEqual(expected);
    expect(verdicts(await cut({ cwd: project.dir, release: "2.4.0" }))).toEqual(expected);
    expect((await repin(project)).ok).toBe(true);
    await cut(bump(project, "2.4.0"));
    expect(since(project, "A.java")).toEqual(["2.2", "2.3", "2.4"]);
  });

  test("is followed through a rename and a change of indentation, in a partial clone too", async () => {
    const project = history();
    project.commit("refactor: rename", { "B.java": project.read("A.java"), "A.java": null });
    project.commit("style: indent", { "B.java": project.read("B.java").replaceAll(" * @", "  * @") });
    for (const copy of [project, clone(project, "--filter=blob:none")]) {
      await repin(copy);
      expect(since(copy, "B.java")).toEqual(["2.2", "2.3", "TODO"]);
    }
  });

  test("is not confused with one from a branch that merged after the release", async () => {
    const project = history();
    await repin(project);
    project.commit("chore: repin").git("switch", "--create", "old", "v2.1.0");
    project.commit("feat: d", { "D.java": method("d") }).git("switch", "main");
    project.git("merge", "--no-edit", "old");
    expect((await check(project)).ok).toBe(true);
  });
});
