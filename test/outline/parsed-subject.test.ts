import { expect, test } from "vitest";
import { Outline } from "../../src/outline/outline.js";
import { annotatedAt, parsedSubjectOf } from "../../src/outline/parsers/parsed-subject.js";
import { parse } from "./helpers.js";

async function subject(path, text) {
  return parsedSubjectOf(new Outline(path, text), (await parse(path, text))!, text.indexOf("1.2"));
}

test.each([
  [
    "A.java",
    "class A extends B {\n  /** @since 1.2 */\n  public @NonNull\n  Permission get(List<int[]> a, byte b[]) {}\n}",
    {
      kind: "declaration",
      name: "get",
      scope: "A",
      signature: "List,byte[]",
      bases: ["B"],
      isExported: true,
    },
  ],
  [
    "A.java",
    "/** @since 1.2 */\npublic /* final */ class A {\n  void swap() {}\n}",
    { name: "A", scope: "" },
  ],
  ["A.java", "class A {\n  @Override\n  // @since 1.2\n  void f() {}\n}", { name: "f", isOverride: true }],
  ["a.go", "package a\nconst (\n\tA = 1\n\t// Since: 1.2\n\tB = 2\n)\n", { name: "B", scope: "" }],
  ["a.ts", "export interface A {\n  /** @since 1.2 */\n  f(): void\n}", { name: "f", scope: "A" }],
  ["a.php", "<?php\nclass A {\n  /** @since 1.2 */\n  public $a;\n}", { name: "$a", scope: "A" }],
  ["a.py", 'class A:\n  a = 1\n  """A.\n\n  .. versionadded:: 1.2\n  """\n', { name: "a", scope: "A" }],
  ["a.ex", 'defmodule A.B do\n  @doc since: "1.2"\n  def a ** b, do: 1\nend\n', { name: "**", scope: "B" }],
  [
    "plugins/a.py",
    'DOCUMENTATION = """\noptions:\n  a.b:\n    version_added: "1.2"\n"""\n',
    { kind: "key", name: "a.b", scope: "options" },
  ],
])("the subject in %s of %j", async (path, text, expected) => {
  expect(await subject(path, text)).toMatchObject(expected);
});

test.each([
  ["a parameter", "a.py", 'def f(a):\n  """F.\n\n  :param a: A.\n\n    .. versionadded:: 1.2\n  """\n'],
  ["a file", "a.php", "<?php\n/**\n * @since 1.2\n */\n\nfunction f() {}"],
  ["a function further down", "a.js", "/**\n * @func sort\n * @since 1.2\n */\nconst help = 1;"],
  ["a hook", "a.php", "<?php\nfunction f() {\n  /** @since 1.2 */\n  do_action('a');\n}"],
  ["an example", "a.ex", 'defmodule A do\n  @moduledoc """\n      @doc since: "1.2"\n  """\nend\n'],
  ["the line above", "A.java", "class A {\n  int a; // @since 1.2\n  int b;\n}"],
])("an annotation about %s is about no declaration", async (_, path, text) => {
  expect(await subject(path, text)).toBeUndefined();
});

test("a group's comment is about all of its members", async () => {
  const text = "package a\n// Since: 1.2\nconst (\n\tA = 1\n\tB = 2\n)\nconst C = 3\n";
  const found = annotatedAt(new Outline("a.go", text), (await parse("a.go", text))!, text.indexOf("1.2"));
  expect(found.map(({ name }) => name)).toEqual(["A", "B"]);
});
