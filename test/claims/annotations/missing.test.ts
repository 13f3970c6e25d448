import { describe, expect, test } from "vitest";
import { audit, check, cut, repin, since } from "../../../src/tooling.js";
import { bump, changelog, snapshot } from "../../helpers.js";
import { history } from "./history.js";

const js = (...names: string[]) =>
  names.map((name) => `/** Does it. */\nexport function ${name}() {}\n`).join("");
const javaType = (heading: string, members: string[], doc = "A type.") =>
  `package acme;\n\n/** ${doc} */\npublic ${heading} {\n${members.map((member) => `    /** Does it. */\n    ${member}\n`).join("")}}\n`;
const go = (...lines: string[]) =>
  `package zip\n\n${lines.map((line) => `// It is documented.\n${line}\n`).join("\n")}`;
const plugin = (options: string[], code = "") =>
  `DOCUMENTATION = r"""\nmodule: zip\nshort_description: Zips\noptions:\n${options.map((name) => `  ${name}:\n    description: It.\n`).join("")}"""\n${code}`;
const config = (settings) => ({ "release-floors.json": JSON.stringify(settings) });

/** Each finding as "name expected". */
function named({ findings }) {
  return findings.map(({ message, expected }) => `${message.split(" is public")[0]} ${expected ?? "?"}`);
}
const missing = async ({ dir }, options = {}) => named(await audit({ cwd: dir, missing: true, ...options }));

test("each language's new declarations are found, dated and written, and the result is proven", async () => {
  const files = (isNew: boolean) => ({
    "src/Zip.java": javaType("class Zip", [
      "public void read() {}",
      ...(isNew ? ["public void read(int n) {}"] : []),
    ]),
    "src/zip.ts": js("read", ...(isNew ? ["write"] : [])),
    "zip.go": go("func Read() {}", ...(isNew ? ["func Write() {}"] : [])),
    "zip.py": `def read():\n    """Reads."""\n${isNew ? '\ndef write():\n    """Writes."""\n' : ""}`,
    "zip.php": `<?php\n\nclass Zip {\n${isNew ? "    /** Writes. */\n    public function write() {}\n" : ""}}\n`,
    "lib/zip.ex": `defmodule Zip do\n  def read, do: 1\n${isNew ? '  @doc "Writes."\n  def write(a), do: a\n' : ""}end\n`,
    "plugins/modules/zip.py": plugin(["path", ...(isNew ? ["level"] : [])]),
    "lib/zip.rb": "class Zip\nend\n",
  });
  const project = history({ "1.0.0": files(false), "1.1.0": {}, "1.2.0": files(true), "1.3.0": {} });
  const report = await audit({ cwd: project.dir, missing: true });
  expect(named(report).toSorted()).toEqual(
    ["Write", "Zip.read(int)", "Zip.write", "Zip.write/1", "write", "write", "zip.level"].map(
      (name) => `${name} 1.2.0`,
    ),
  );
  expect(report.summary).toContain(
    "7 annotations missing in 7 source files. Passed over, with no parser: Ruby.",
  );
  expect(await missing(project, { fix: true })).toEqual([]);
  expect(await audit({ cwd: project.dir, missing: true })).toMatchObject({
    findings: [],
    annotations: { total: 7, proven: 7 },
  });
});

const zip = (...members: string[]) => ({ "Zip.java": javaType("class Zip", members) });
const php = (heading: string, body = "") =>
  `<?php\n\nclass ${heading} {\n${body && `    /** Does it. */\n    ${body}\n`}}\n`;

describe("what is not asked for one", () => {
  test.each([
    ["an override", zip(), zip("@Override public void run() {}")],
    ["a deprecated member", zip(), zip("@Deprecated public void run() {}")],
    ["a default constructor", zip(), zip("public Zip() {}")],
    ["other parameters", zip("public void run(int n) {}"), zip("public void run(long n) {}")],
    ["what was made public", zip("void run() {}"), zip("public void run() {}")],
    [
      "what lost its underscore",
      { "a.py": "def _run(): pass\n" },
      { "a.py": 'def run():\n    """Runs."""\n' },
    ],
    ["a name outside __all__", { "a.py": "" }, { "a.py": '__all__ = []\ndef run():\n    """Runs."""\n' }],
    ["a Java name with an underscore", zip(), zip("protected void _run() {}")],
    [
      "an Elixir module that moved",
      { "a.ex": 'defmodule A.Zip do\n  @moduledoc "It."\nend\n' },
      { "a.ex": "", "b.ex": 'defmodule A.Zip do\n  @moduledoc "It."\nend\n' },
    ],
    [
      "an attribute that left its base",
      {
        "a.py": "class A:\n    def __init__(self):\n        self.cli: a.Group = 1\n",
        "b.py": "class B(A):\n    pass\n",
      },
      {
        "a.py": "class A:\n    pass\n",
        "b.py": "class B(A):\n    def __init__(self):\n        #: It.\n        self.cli = 1\n",
      },
    ],
    [
      "a member of a base under another name",
      {
        "a.py": "class A:\n    def run(self): pass\n",
        "b.py": "from a import A as Base\nclass B(Base):\n    pass\n",
      },
      { "b.py": 'from a import A as Base\nclass B(Base):\n    def run(self):\n        """Runs."""\n' },
    ],
    [
      "what was imported before",
      { "a.py": "from other import Zip\n" },
      { "a.py": 'class Zip:\n    """It."""\n' },
    ],
    [
      "what a star may have imported",
      { "a.py": "from other import *\n" },
      { "a.py": 'class Zip:\n    """It."""\n' },
    ],
    [
      "a renamed option",
      { "plugins/modules/zip.py": plugin(["path"]) },
      { "plugins/modules/zip.py": plugin(["dest"]).replace("It.\n", "It.\n    aliases: [path]\n") },
    ],
    [
      "what moved, and is imported where it was",
      { "a.py": "class Zip:\n    pass\n" },
      { "a.py": "from b import (\n    Zip,\n)\n", "b.py": 'class Zip:\n    """It."""\n' },
    ],
    ["what moved", { "a.js": js("run"), "b.js": "" }, { "a.js": "", "b.js": js("run") }],
    [
      "an internal path, an example and a script",
      {},
      { "internal/a.js": js("a"), "examples/b.js": js("b"), "scripts/c.js": js("c") },
    ],
    [
      "an ignored line or file",
      {},
      {
        "a.js": `// release-floors-ignore-file\n${js("a")}`,
        "b.js": js("b").replace("{}", "{} // release-floors-ignore"),
      },
    ],
    [
      "an export under another name",
      {},
      { "a.js": "function a_() {}\n/** @since 1.1 */\nexport { a_ as a };\n" },
    ],
    [
      "the types of older code",
      { "a.js": "exports.run = 1;\n" },
      { "a.d.ts": "/** Runs. */\nexport const run: 1;\n" },
    ],
    [
      "a member of a base's base",
      {
        "A.php": php("A", "public function run() {}"),
        "B.php": php("B extends A"),
        "C.php": php("C extends B"),
      },
      { "C.php": php("C extends B", "public function run() {}") },
    ],
    [
      "a call of another project's base",
      { "C.php": php("C extends B") },
      { "C.php": php("C extends B", "function run() { parent::run(); }") },
    ],
    [
      "a Go method of an interface in another file",
      { "a.go": go("type Runner interface {\n\tRun()\n}"), "b.go": go("type Zip struct{}") },
      { "b.go": go("type Zip struct{}", "func (Zip) Run() {}") },
    ],
    [
      "Go's methods and constants that came with their type",
      {},
      {
        "a.go": "package zip\n\n// Since: 1.1\ntype Level int\n",
        "b.go": go("const Fast Level = 1", "func (Level) Next() {}"),
      },
    ],
    [
      "a member whose type names that minor",
      zip(),
      { "Zip.java": javaType("class Zip", ["public void run() {}"], "@since 1.1") },
    ],
    [
      "an option that was only documented",
      { "plugins/modules/zip.py": plugin(["path"], "spec = dict(level=dict())\n") },
      { "plugins/modules/zip.py": plugin(["path", "level"], "spec = dict(level=dict())\n") },
    ],
  ])("%s", async (_name, before, after) => {
    const project = history({
      "1.0.0": { "new.js": "", ...before },
      "1.1.0": { "new.js": js("fresh"), ...after },
    });
    const { findings } = await audit({ cwd: project.dir, missing: true });
    expect(findings.flatMap(({ code, file }) => (code === "annotation-missing" ? file : []))).toEqual([
      "new.js",
    ]);
  });

  test("what went and came back, and the members of a new type", async () => {
    const project = history({
      "1.0.0": { "a.js": js("run") },
      "1.1.0": { "a.js": "" },
      "1.2.0": { "a.js": js("run"), ...zip("public void run() {}") },
    });
    expect(await missing(project)).toEqual(["Zip 1.2.0"]);
  });

  test("a Python helper that the manual does not list", async () => {
    const def = (name: string) => `def ${name}():\n    """Does it."""\n`;
    const project = history({
      "1.0.0": {
        "docs/api.rst":
          ".. autofunction:: zip.a.listed\n\n.. automodule:: zip.b\n   :members:\n\n.. automodule:: zip.a\n",
      },
      main: {
        "src/zip/__init__.py": "from .a import exported, helper\nhelper()\n",
        "src/zip/a.py": ["listed", "exported", "helper"].map(def).join(""),
        "src/zip/b.py": def("whole"),
      },
    });
    expect(await missing(project)).toEqual(["listed 1.1.0", "exported 1.1.0", "whole 1.1.0"]);
  });

  test("a renamed plugin", async () => {
    const project = history({
      "1.0.0": { "galaxy.yml": "name: all\n" },
      "1.1.0": {
        "meta/runtime.yml": "plugin_routing:\n  modules:\n    pack:\n      redirect: acme.all.zip\n",
        "plugins/modules/zip.py": plugin(["path"]),
        "plugins/modules/tar.py": plugin(["path"]),
      },
    });
    expect(await missing(project)).toEqual(["tar 1.1.0"]);
  });

  test("a module that the package's entry does not pass on", async () => {
    const project = history({
      "1.0.0": { "package.json": JSON.stringify({ version: "1.0.0", exports: "./dist/index.js" }) },
      main: {
        "src/index.ts":
          'export * from "./all.js";\nexport { named } from "./some.js";\nimport * as some from "./some.js";\n',
        "src/all.ts": js("starred"),
        "src/some.ts": js("named", "helper"),
      },
    });
    expect(await missing(project)).toEqual(["starred 1.1.0", "named 1.1.0"]);
  });
});

test("a member is followed through a move of its file", async () => {
  const [old, moved] = ["src/java/acme/Zip.java", "src/main/java/acme/Zip.java"];
  const withRun = javaType("class Zip", ["public void run() {}"]);
  const project = history({ "1.0.0": { [old]: javaType("class Zip", []) }, "1.1.0": { [old]: withRun } });
  project.git("rm", "--quiet", old);
  project.commit("refactor: move", { [moved]: withRun }).git("tag", "v1.2.0");
  expect(await missing(project)).toEqual(["Zip.run() 1.1.0"]);
});

test("a comment is not needed in a file that annotates all its other exports", async () => {
  const annotated = (count: number) =>
    Array.from({ length: count }, (_, at) => `/** @since 1.0.0 */\nexport const a${at} = 1;\n`).join("");
  const project = history({
    "1.0.0": { "a.ts": annotated(10), "b.ts": annotated(3) },
    main: { "a.ts": `${annotated(10)}export type A = 1;\n`, "b.ts": `${annotated(3)}export type B = 1;\n` },
  });
  expect(await missing(project, { fix: true })).toEqual(["A 1.1.0"]);
});

test("nothing is written across a release that has no tag", async () => {
  const project = history({
    "1.0.0": { "a.js": "" },
    "1.2.0": {
      "a.js": js("run"),
      ...changelog({ "1.2.0": "c", "1.1.0": "b", "1.0.0": "a" }),
    },
  });
  const before = snapshot(project);
  expect(await missing(project, { fix: true })).toEqual(["run ?"]);
  expect(snapshot(project)).toEqual(before);
});

test("a lower release that has it is its first, though it was merged only later", async () => {
  const project = history({ "1.0.0": { "a.js": "" } });
  const trunk = project.git("branch", "--show-current");
  project.git("switch", "--quiet", "--create", "stable");
  project.commit("feat: run", { "a.js": js("run") }).git("tag", "v1.1.0");
  project.git("switch", "--quiet", trunk);
  project.commit("feat: run here too", { "a.js": js("run"), "b.js": "" }).git("tag", "v1.2.0");
  project.git("merge", "--quiet", "--no-edit", "stable");

  expect(await missing(project)).toEqual(["run 1.1.0"]);
  expect((await since({ cwd: project.dir, name: "run" })).matches).toMatchObject([
    { since: "1.1.0", backports: [] },
  ]);
});

test("a version is spelt as in the project's other files, and unreleased code gets the token", async () => {
  const releases = {
    "1.0.0": { "old.js": "/** @since v1.0 */\nexport function old() {}\n" },
    "1.1.0": { "a.js": js("shipped") },
    main: { "b.js": js("coming") },
  };
  const project = history(releases);
  const { changes } = await audit({
    cwd: project.dir,
    missing: true,
    paths: ["a.js", "b.js"],
    fix: true,
    dryRun: true,
  });
  expect(changes.map(({ to }) => to)).toEqual(["v1.1", "v1.2"]);
  project.write(
    config({ placeholders: [{ files: "*.js", token: "@since NEXT", format: "@since {short}" }] }),
  );
  expect(await missing(project, { fix: true })).toEqual([]);
  expect(project.read("b.js")).toContain("@since NEXT");
});

test("--base, --staged and the baseline leave older declarations out", async () => {
  const project = history({ "1.0.0": {}, "1.1.0": { "a.js": js("old") }, "1.2.0": { "b.js": js("newer") } });
  project.write({ "a.js": js("old", "fresh").replace("old()", "old(touched)") }).git("add", "a.js");
  expect(await missing(project, { base: "HEAD" })).toEqual(["fresh 1.3.0"]);
  expect(await missing(project, { base: "v1.1.0" })).toEqual(["fresh 1.3.0", "newer 1.2.0"]);
  project.write({ "a.js": "" });
  expect(await missing(project, { staged: true })).toEqual(["fresh 1.3.0"]);
  project.write({ "a.js": js("old", "fresh"), ...config({ baseline: "1.1.0" }) });
  expect(await missing(project)).toEqual(["fresh 1.3.0", "newer 1.2.0"]);
});

test("it does not pass by reading nothing", async () => {
  const project = history({ "1.0.0": { "a.rb": "# @since 1.0\ndef a; end\n", "b.js": "export function (" } });
  await expect(missing(project)).rejects.toThrow(/no file to check.*no parser: Ruby\. b\.js does not parse/);
});

test("requireAnnotations fails the guard and the cut until repin writes one, whose guess the cut corrects", async () => {
  const project = history({
    "1.0.0": {
      "package.json": JSON.stringify({ name: "zip", version: "1.0.0" }),
      ...changelog({ "1.0.0": "First." }),
    },
    main: { "api/a.js": js("run"), "other.js": js("other"), ...config({ requireAnnotations: "api/**" }) },
  });
  const cwd = project.dir;
  expect(named(await check({ cwd }))).toEqual(["run 1.1.0"]);
  expect((await cut({ cwd, release: "1.1.0", notes: "Runs.", dryRun: true })).findings).toMatchObject([
    { code: "annotation-missing", file: "api/a.js", line: 2 },
  ]);
  await repin({ cwd });
  expect((await check({ cwd })).findings).toEqual([]);
  bump(project, "2.0.0");
  expect((await cut({ cwd })).findings).toEqual([]);
  expect(project.read("api/a.js")).toContain("@since 2.0.0");
});
