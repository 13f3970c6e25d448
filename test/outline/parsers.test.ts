import { expect, test } from "vitest";
import { hasParser, loadParser } from "../../src/outline/parsers/load-parser.js";
import { parse, SAMPLES } from "./helpers.js";

const FLAGS = ["isDeprecated", "isOverride", "isInterfaceMethod", "isDefaultConstructor", "doc"];

function summary(declaration) {
  const { isPublic, kind, qualifiedName, signature, arity, bases, valueType } = declaration;
  const parameters = signature ?? arity;
  return [
    `${isPublic ? "+" : "-"} ${kind} ${qualifiedName}${parameters === undefined ? "" : `(${parameters})`}`,
    ...[...bases, valueType].flatMap((type) => (type ? `<${type}` : [])),
    ...FLAGS.filter((flag) => declaration[flag]),
  ].join(" ");
}

const summaries = async (path, text) => (await parse(path, text))?.map(summary);

test.each(Object.entries(SAMPLES))("the declarations of %s", async (path, text) => {
  await expect(`${(await summaries(path, text))?.join("\n")}\n`).toMatchFileSnapshot(
    `expected/${path.replaceAll("/", "-")}.txt`,
  );
});

test.each(Object.entries(SAMPLES))("%s reads the same with a BOM and any line ends", async (path, text) => {
  const read = async (saved) =>
    (await parse(path, saved))?.map((one) => [
      summary(one),
      one.line,
      one.doc && saved.slice(one.doc.start, one.doc.end).replace(/\r\n?/g, "\n"),
    ]);
  for (const eol of ["\r\n", "\r"])
    expect(await read(`\uFEFF${text.replaceAll("\n", eol)}`)).toEqual(await read(text));
});

test("offsets count UTF-16 units, and a line is that of the name", async () => {
  for (const [path, text] of [
    ["A.java", "/** 😀 */\n@Deprecated\nclass A {}"],
    ["a.ts", "/** 😀 */\n@sealed\nexport class A {}"],
  ] as const) {
    expect(await parse(path, text)).toMatchObject([
      { line: 3, start: 10, end: text.length, nameStart: text.indexOf("A {"), doc: { start: 0, end: 9 } },
    ]);
  }
});

test.each([
  ["A.java", "class A { void f( }"],
  ["a.go", "package a\nfunc ("],
  ["a.ts", "export function ("],
  ["a.py", "def f(:\n"],
  ["a.php", "<?php class {"],
  ["a.ex", "defmodule A do"],
  ["plugins/a.yml", "DOCUMENTATION:\n  a: [\n"],
])("%s that does not parse has no declarations, and the next file still has", async (path, text) => {
  expect(await parse(path, text)).toBeUndefined();
  expect(await parse(path, "")).toEqual([]);
});

test.each([
  ["a.ts", `type A = ${"B<C<D>, ".repeat(20_000)}E${">".repeat(20_000)}`],
  ["a.ts", `type A = ${"B<(C>D), ".repeat(20_000)}E`],
  ["a.js", `a = ${"[".repeat(20_000)}${"]".repeat(20_000)}`],
  ["A.java", `${"class A { ".repeat(20_000)}${"}".repeat(20_000)}`],
  ["a.py", "a = 1\n".repeat(1_000_000)],
])("%s that is too deep or too large is left to the line reader", async (path, text) => {
  expect(await parse(path, text)).toBeUndefined();
});

test("thousands of type arguments side by side are not deep", async () => {
  expect(
    await parse("a.ts", "export declare function f<A>(a: Set<A>): Map<A, Set<A>>\n".repeat(1000)),
  ).toHaveLength(1000);
});

test("other languages have no parser", async () => {
  expect([hasParser("a.rb"), hasParser("config.yml"), hasParser("A.JAVA")]).toEqual([false, false, true]);
  expect(await loadParser("a.rb")).toBeUndefined();
});

test.each([
  ["a/internal/A.java", "public class A {}", ["- type A"]],
  ["A.java", "@Restricted(NoExternalUse.class) public class A {}", ["- type A"]],
  [
    "A.java",
    "class A { A() {} A(String @Nullable ... a) {} }",
    ["- type A", "- constructor A.A()", "- constructor A.A(String[])"],
  ],
  ["a.go", "package main\nfunc Run() {}\n", ["- function Run"]],
  ["a.go", "package a\nfunc (z *Zip) Run() {}\n", ["+ method Zip.Run"]],
  ["a/_b.py", "def f(): pass\n", ["- function f"]],
  ["a/__init__.py", "__all__ = b.__all__\ndef f(): pass\n", ["- variable __all__", "+ function f"]],
  ["a.d.ts", "declare function f(): void;", ["+ function f"]],
  ["a.js", "/** Licence. */\n\nexport default () => <a>it's</a>;", ["+ function default"]],
  ["a.js", "/** @typedef {string} A */\nexport let a;", ["+ variable a"]],
  ["a.js", "function f() {}\nmodule.exports = { f };", ["+ function f", "+ export f"]],
  [
    "plugins/filter/a.yml",
    "DOCUMENTATION:\n  options:\n    b:\n      description: B.\n",
    ["+ plugin a", "+ option a.b doc"],
  ],
])("in %s: %j", async (path, text, expected) => {
  expect(await summaries(path, text)).toEqual(expected);
});
