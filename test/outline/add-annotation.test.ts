import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { BUILT_IN_STYLES } from "../../src/claims/annotations/styles/index.js";
import { Outline } from "../../src/outline/outline.js";
import { annotatedAt } from "../../src/outline/parsers/parsed-subject.js";
import { folder } from "../helpers.js";
import { annotated, parse, SAMPLES } from "./helpers.js";

const PLUGIN = "plugins/modules/zip.py";

test.each([
  [
    "one line",
    "a.js",
    "\t/** Zips. */\n\tlet a;",
    "\t/**\n\t * Zips.\n\t *\n\t * @since 1.10\n\t */\n\tlet a;",
  ],
  [
    "after tags",
    "a.js",
    "/**\n * @type {A}\n *\n */\nlet a;",
    "/**\n * @type {A}\n * @since 1.10\n *\n */\nlet a;",
  ],
  ["closed after text", "a.js", "/**\n * Zips. */\nlet a;", "/**\n * Zips.\n *\n * @since 1.10\n */\nlet a;"],
  ["no stars", "a.js", "/**\n  Zips.\n*/\nlet a;", "/**\n  Zips.\n\n  @since 1.10\n*/\nlet a;"],
  ["Markdown", "A.java", "/// Zips.\nclass a {}", "/// Zips.\n///\n/// @since 1.10\nclass a {}"],
  [
    "before a directive",
    "a.go",
    "package p\n// Zips.\n//\n//go:noinline\nfunc a() {}\n",
    "package p\n// Zips.\n//\n// Since: 1.10\n//\n//go:noinline\nfunc a() {}\n",
  ],
  ["one line", "a.py", "def a():\n  'Zips.'\n", "def a():\n  '''Zips.\n\n  .. versionadded:: 1.10\n  '''\n"],
  [
    "before NumPy's sections",
    "a.py",
    'def a():\n  """Zips.\n\n  Returns\n  -------\n  int\n  """\n',
    'def a():\n  """Zips.\n\n  .. versionadded:: 1.10\n\n  Returns\n  -------\n  int\n  """\n',
  ],
  ["a variable", "a.py", "#: Zips.\na = 1\n", "#: Zips.\n#:\n#: .. versionadded:: 1.10\na = 1\n"],
  [
    "a type",
    "a.ex",
    'defmodule A do\n  @typedoc "A."\n  @type a :: 1\nend',
    'defmodule A do\n  @typedoc "A."\n  @typedoc since: "1.10"\n  @type a :: 1\nend',
  ],
])("%s, in %s", async (_, path, before, after) => {
  expect(await annotated(path, before, "1.10", ["a"])).toBe(after);
});

test.each([
  [
    "a.php",
    "<?php\n/**\n * B.\n *\n * @since   1.0\n *\n * @return int\n */\nfunction b() {}\n",
    "/**\n * A.\n * <pre>\n * @code\n * </pre>\n *\n * @return int\n */\nfunction a() {}",
    "/**\n * A.\n * <pre>\n * @code\n * </pre>\n *\n * @since   2.0.0\n *\n * @return int\n */\nfunction a() {}",
  ],
  [
    "a.js",
    "/**\n * B.\n * @since 1.0\n */\nlet b;\n",
    "/** A. */\nlet a;",
    "/**\n * A.\n * @since 2.0.0\n */\nlet a;",
  ],
  [
    "a.go",
    "package p\n// B.\n// Since: 1.0\nvar b int\n",
    "// A.\nvar a int\n",
    "// A.\n// Since: 2.0.0\nvar a int\n",
  ],
  [
    "a.py",
    "#: .. version-added:: 1.0\nb = 1\n",
    "#: A.\na = 1\n",
    "#: A.\n#:\n#: .. version-added:: 2.0.0\na = 1\n",
  ],
  [
    "plugins/b.yml",
    "DOCUMENTATION:\n  version_added: '1.0.0'\n  options:\n",
    "    a:\n      description: A.\n",
    "    a:\n      description: A.\n      version_added: '2.0.0'\n",
  ],
])("%s gets the style of the annotations that it has", async (path, others, before, after) => {
  expect(await annotated(path, others + before, "2.0.0", ["a"])).toBe(others + after);
});

test.each([
  ["no doc", "a.js", "// A.\nlet a;", "1.0"],
  ["a doc in the middle of a line", "a.js", "let b; /** A. */ let a;", "1.0"],
  ["code after the doc", "a.ex", 'defmodule A do\n  @doc "A."; def a, do: 1\nend', "1.0"],
  ...["1 */ a", "1\n2", '1"', "\\u000a", "#{1}", ""].map((value) => [
    "an unsafe value",
    "a.js",
    "/** A. */\nlet a;",
    value,
  ]),
])("with %s, nothing is written to %s: %j, %j", async (_, path, text, value) => {
  expect(await annotated(path, text, value)).toBe(text);
});

test.each(Object.entries(SAMPLES))(
  "each annotation in %s is read back, with any line ends",
  async (path, before) => {
    const text = await annotated(path, before);
    const file = new Outline(path, text);
    const declarations = (await parse(path, text))!;
    const read = BUILT_IN_STYLES.flatMap((style) => [...style.find(file)])
      .filter(({ role }) => role === "added")
      .sort((left, right) => left.start - right.start)
      .map(({ start }) => annotatedAt(file, declarations, start)[0]?.qualifiedName);
    const documented = (await parse(path, before))!.filter(({ doc }) => doc);
    expect(read).toEqual(documented.map(({ qualifiedName }) => qualifiedName));
    for (const eol of ["\r\n", "\r"])
      expect(await annotated(path, `\uFEFF${before.replaceAll("\n", eol)}`)).toBe(
        `\uFEFF${text.replaceAll("\n", eol)}`,
      );
  },
);

test("a plugin's YAML gains its versions as strings, and is otherwise the same", async () => {
  const [, documentation, , returned] = (await annotated(PLUGIN, SAMPLES[PLUGIN])).split(/"""|'''/);
  const added = { version_added: "1.10" };
  const level = { description: "The level.", deprecated: { why: "old" }, ...added };
  expect([documentation, returned].map((text) => parseYaml(text!))).toEqual([
    {
      module: "zip",
      short_description: "Zips é",
      ...added,
      options: {
        path: { description: ["The path."], ...added },
        format: { description: "The format.\n", type: "dict", suboptions: { level }, ...added },
        flow: { description: "Short." },
      },
    },
    { size: { description: "The size.", ...added } },
  ]);
});

for (const [path, program, ...args] of [
  ["Zip.java", "javac", "-encoding", "UTF-8"],
  ["zip.go", "go", "vet"],
  ["zip.cjs", process.execPath, "--check"],
  ["zip.py", "python3", "-m", "py_compile"],
  [PLUGIN, "python3", "-m", "py_compile"],
  ["zip.php", "php", "-l"],
  ["zip.ex", "elixirc"],
] as const) {
  test(`${path} still compiles`, async ({ skip }) => {
    const project = folder({ [path]: await annotated(path, SAMPLES[path]) });
    const { error, status, stderr } = spawnSync(program, [...args, path], {
      cwd: project.dir,
      encoding: "utf8",
    });
    skip(error !== undefined, `${program} is not installed`);
    expect({ status, stderr }).toMatchObject({ status: 0 });
  });
}

test("zip.ts still compiles", async () => {
  const project = folder({ "zip.ts": await annotated("zip.ts", SAMPLES["zip.ts"]), "tsconfig.json": {} });
  expect(project.tool("typescript", ["--noEmit"])).toMatchObject({ status: 0, output: "" });
});
