import { describe, expect, test } from "vitest";
import { dialectOf } from "../../../src/claims/annotations/dialect.js";
import { parseAnnotations } from "../../../src/claims/annotations/parse/parse-annotations.js";
import { Outline } from "../../../src/outline/outline.js";
import { audit } from "../../../src/tooling.js";
import { history, outcome } from "./history.js";

const dialect = dialectOf({ root: "/", cwd: "/" }, { placeholders: [] }, new Map(), "@scope/acme-zip");

function parse(path, text, options = {}) {
  return parseAnnotations(new Outline(path, text), dialect, options).map((one) => ({
    ...one,
    written: text.slice(one.start, one.end),
  }));
}

/** Each annotation as "role kind written". */
const read = (path, text) => parse(path, text).map((one) => `${one.role} ${one.value.kind} ${one.written}`);
const doc = (tag) => `/**\n * ${tag}\n */\nfunction a() {}\n`;
const withValue = (text, value) => text.replace(/(?<=[ "'v])V\b/, value);

function nameOf({ kind, scope, name, signature }) {
  const parameters = signature === undefined ? "" : `(${signature.replaceAll(",", ", ")})`;
  return (kind === "declaration" && scope ? `${scope}.` : "") + name + parameters;
}

/** The file, the subject as a finding names it, and its text with V for the value. */
const STYLES = [
  [
    "Zip.java",
    "Zip.unzip(Path, String[])",
    `class Zip {\n  /**\n   * @since V\n   */\n  @Deprecated(\n    forRemoval = true)\n  public <T> List<T> unzip(final Path from,\n      String... names) {}\n}\n`,
  ],
  ["zip.ts", "unzip", `/** Unpacks. @since vV */\nexport const unzip = (path: string) => {};\n`],
  [
    "zip.php",
    "Zip.unzip",
    `<?php\nclass Zip {\n\t/**\n\t * @since V\n\t */\n\tpublic static function unzip( $a ) {}\n}\n`,
  ],
  [
    "hook.php",
    "before_unzip",
    `<?php\nfunction run() {\n\t/**\n\t * @since V\n\t */\n\tdo_action( 'before_unzip' );\n}\n`,
  ],
  ["zip.rb", "Zip.unzip?", `module Zip\n  # @since V\n  def self.unzip?(path)\n  end\nend\n`],
  [
    "zip.h",
    "unzip",
    `/**\n * \\since This function is available since Acme Zip V.\n */\nextern int unzip(const char *path);\n`,
  ],
  ["zip.go", "Zip.Unzip", `// Unzip unpacks.\n//\n// Since: V\nfunc (z *Zip) Unzip() {}\n`],
  [
    "field.go",
    "Options.Strict",
    `type Options struct {\n\t// Since: V\n\tStrict bool \`json:"strict"\`\n}\n`,
  ],
  ["mode.h", "parse_mode", `/**\n * @since V\n */\nenum zip_mode\nparse_mode(const char *text);\n`],
  [
    "zip.c",
    "dry-run",
    `/**\n * AcmeZip:dry-run:\n *\n * Since: V\n */\nprops[0] = g_param_spec_boolean ("dry-run");\n`,
  ],
  [
    "zip.py",
    "Zip.unzip",
    `class Zip:\n    def unzip(\n        self,\n    ) -> None:\n        """Unpack.\n\n        .. versionadded:: V\n        """\n`,
  ],
  [
    "param.py",
    "strict",
    `def unzip(strict):\n    """Unpack.\n\n    :param strict: refuse links\n\n        .. versionadded:: V\n    """\n`,
  ],
  ["zip.rst", "zip_level", `Options\n=======\n\n.. confval:: zip_level\n\n   .. version-added:: V\n`],
  ["module.rst", "unzip", `Unpacking\n=========\n\n.. module:: acme.unzip\n\n.. versionadded:: V\n`],
  ["myst.md", "unzip", "## `unzip()`\n\n```{versionadded} V\n```\n"],
  [
    "plugins/zip.py",
    "level",
    `DOCUMENTATION = r"""\noptions:\n  level:\n    type: int\n    version_added: V\n"""\n`,
  ],
  ["plugins/unzip.py", "unzip", `DOCUMENTATION = """\nmodule: unzip\nversion_added: "V"\n"""\n`],
  ["plugins/untar.yml", "untar", `DOCUMENTATION:\n  module: untar\n  version_added: V\n`],
  ["default.yml", "NoZip", `Style/NoZip:\n  Enabled: true\n  VersionAdded: 'V'\n`],
  ["api.md", "unzip", "### `zlib.unzip(buffer[, options])`\n\n<!-- YAML\nadded: vV\n-->\n"],
  [
    "zip.ex",
    "Zip.unzip",
    `defmodule Zip do\n  @doc since: "V"\n  @doc """\n  Unpacks it.\n  """\n  @spec unzip(term) ::\n          :ok\n  def unzip(a), do: :ok\nend\n`,
  ],
  [
    "zip.rs",
    "Zip.unzip",
    `impl<T> Zip<T> {\n    #[stable(\n        feature = "zip",\n        since = "V"\n    )]\n    #[inline]\n    pub const fn unzip(&self) {}\n}\n`,
  ],
  [
    "spread.rs",
    "unpack",
    `#[stable(\n    since = "V",\n    feature = "zip"\n)]\n/// Unpacks.\npub fn unpack() {}\n`,
  ],
  [
    "archive.h",
    "Archive.extract",
    `class ACME_EXPORT Archive\n{\npublic:\n    /*!\n     * \\since V\n     */\n    void extract();\n};\n`,
  ],
  [
    "lint.rs",
    "NO_ZIP",
    `declare_clippy_lint! {\n    /// Checks.\n    #[clippy::version = "V"]\n    pub NO_ZIP,\n    style,\n}\n`,
  ],
  ["line.js", "unzip", `/** @since V */ export function unzip() {}\nexport function other() {}\n`],
  ["closed.js", "unzip", `/**\n * @since V\n */ function unzip() {}\nfunction other() {}\n`],
  ["after.go", "Strict", `var Strict = "//" // Since: V\nvar Other = 1\n`],
  ["after.ts", "Zip.level", `interface Zip {\n  level: number; // @since V\n  other: number;\n}\n`],
  ["long.js", "unzip", `/**\n * @since V\n${" * More.\n".repeat(200)} */\nfunction unzip() {}\n`],
  ["wide.js", "unzip", `/** ${"More. ".repeat(200)}@since V */\nfunction unzip() {}\n`],
  ["named.js", "unzip", `/**\n * @name Zip#unzip\n * @since V\n */\nconst helper = 1;\n`],
  ["fn.cpp", "unzip", `/*!\n  \\fn const Data &Zip::unzip(int level)\n  \\since V\n*/\nint helper();\n`],
  ["inline.h", "unzip", `/// Unpacks "it". \\since V\nint unzip();\n`],
  ["member.h", "a.width", `struct a {\n  int width; ///< Wide. @since V\n  int depth;\n};\n`],
  ["below.h", "a.width", `struct a {\n  int width;\n  /**< Wide. @since V */\n  int depth;\n};\n`],
  ["wrapped.h", "a.width", `struct a {\n  int width; /**< Wide.\n     @since V */\n  int depth;\n};\n`],
  ["export.h", "unzip", `/** @since V */\nACME_EXPORT\nint\nunzip (void);\n`],
  ["one-line.rs", "unzip", `#[stable(feature = "zip", since = "V")] pub fn unzip() {}\npub fn other() {}\n`],
  [
    "Api.java",
    "Api.unzip()",
    `public /* sealed */ class Api {\n  @API(status = EXPERIMENTAL,\n    since = "V")\n  void unzip() {}\n}\n`,
  ],
  [
    "Spark.scala",
    "Spark.unzip(Int)",
    `class Spark {\n  @Since("V") def unzip(a: Int) = a\n  def other = 1\n}\n`,
  ],
];

describe.each([
  ["as typed", (text) => text],
  ["with CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["with lone carriage returns", (text) => text.replaceAll("\n", "\r")],
])("%s", (_name, save) => {
  test.each(STYLES)("%s is about %s", (path, subject, text) => {
    const found = parse(path, save(withValue(text, "1.1.0")), { nearMisses: true });
    expect(found.map((one) => nameOf(one.subject))).toEqual([subject]);
    expect(found[0]).toMatchObject({ role: "added", value: { key: "1.1" }, misspelt: undefined });
  });

  test.each([
    ["a.js", doc("@snice V"), "@since"],
    ["a.js", doc("@Since V"), "@since"],
    ["a.js", doc("@since\u00A01.3.0"), "@since"],
    ["a.yml", "a:\n  version_added:\u00A01.3.0\n", "version_added:"],
    ["a.js", doc("@ since V"), "@since"],
    ["a.js", doc("@since1.3.0"), "@since"],
    ["a.js", doc("@depracated since V"), "@deprecated"],
    ["a.js", doc("@deprecated sinse V"), "since"],
    ["a.go", "package a\n\n// since: V\nfunc a() {}\n", "Since:"],
    ["a.py", `def a():\n    """\n    .. versionadded: V\n    """\n`, ".. versionadded::"],
    ["a.rst", ".. function:: a\n\n   ..versionchanged:: V\n", ".. versionchanged::"],
    ["a.rst", ".. function:: a\n\n   .. version_added V\n", ".. versionadded::"],
    ["a.md", "## `a`\n\n```{versionaded} V\n```\n", "{versionadded}"],
    ["a.py", `DOCUMENTATION = """\noptions:\n  a:\n    version_add: "V"\n"""\n`, "version_added:"],
    ["a.yml", "Style/a:\n  Enabled: true\n  versionAdded: 'V'\n", "VersionAdded:"],
    ["a.md", "## `a()`\n\n<!-- YAML\nAdded: V\n-->\n", "added:"],
    ["a.ex", `@doc sinse: "V"\ndef a, do: 1\n`, "since:"],
  ])("a near miss in %s: %j", (path, text, misspelt) => {
    const saved = save(withValue(text, "1.3.0"));
    expect(parse(path, saved)).toEqual([]);
    expect(parse(path, saved, { nearMisses: true })).toMatchObject([
      { misspelt, written: "1.3.0", subject: { name: "a" } },
    ]);
  });
});

test("near misses keep their places among other annotations, and may have a token", () => {
  const text = [doc("@sinc 1.1"), doc("@since 1.2"), doc("@sinces TODO"), doc("@snice the start")].join("");
  expect(
    parse("a.js", text, { nearMisses: true }).map(({ written, misspelt }) => [written, misspelt]),
  ).toEqual([
    ["1.1", "@since"],
    ["1.2", undefined],
    ["TODO", "@since"],
  ]);
});

test.each([
  ["a.js", "/** @deprecated since 1.2 */\nfunction a() {}\n", "deprecated version 1.2"],
  ["a.php", doc("@deprecated as of Acme Zip 1.2.0 Use b()."), "deprecated version 1.2.0"],
  ["a.php", doc("@deprecated (since 1.2) Use b()."), "deprecated version 1.2"],
  ["a.php", doc("@deprecated x.x.x"), "deprecated token x.x.x"],
  ["a.php", doc("@deprecated __DEPLOY_VERSION__ Use b()."), "deprecated token __DEPLOY_VERSION__"],
  [
    "a.py",
    `def a():\n    """\n    .. versionchanged:: 1.2\n        Faster.\n    """\n`,
    "changed version 1.2",
  ],
  ["a.py", `#: .. deprecated:: 1.2\nLIMIT = 1\n`, "deprecated version 1.2"],
  ["a.rst", ".. versionremoved:: 1.2\n", "removed version 1.2"],
  ["a.rst", ".. deprecated-removed:: 1.2 2.0\n", "deprecated version 1.2"],
  ["a.rst", "..\n\n   .. versionadded:: 1.2\n", "added version 1.2"],
  ["a.yml", "Style/A:\n  VersionChanged: '1.2'\n", "changed version 1.2"],
  ["a.md", "## `a()`\n<!-- YAML\nchanges:\n  - version:\n      - v1.2.0\n-->\n", "changed version v1.2.0"],
  ["a.md", "## `a()`\n<!-- YAML\nremoved: REPLACEME\n-->\n", "removed token REPLACEME"],
  ["A.java", `@Deprecated(forRemoval = true, since = "1.2")\nclass A {}\n`, "deprecated version 1.2"],
  ["A.java", `@API(status = STABLE, since = "1.2")\nclass A {}\n`, "changed version 1.2"],
  ["A.java", `@API(status = Status.DEPRECATED, since = "TODO")\nclass A {}\n`, "deprecated token TODO"],
  ["A.scala", `@deprecated("Use b (not c)", "1.2")\nclass A\n`, "deprecated version 1.2"],
  ["a.rs", `#[deprecated(since = "TBD")]\npub fn a() {}\n`, "deprecated prose TBD"],
  ["a.rs", `#[stable(since = "TBD")]\npub fn a() {}\n`, "added token TBD"],
  ["a.js", doc("```\n * @since 1.2"), "added version 1.2"],
])("%s: %j is %s", (path, text, expected) => {
  expect(read(path, text)).toEqual([expected]);
});

test.each([
  ...[
    "v.",
    "(acme-zip) ",
    "Acme Zip ",
    "@scope/acme-zip version ",
    "Added in version ",
    "Available since AcmeZip ",
  ].map((lead) => [`${lead}1.2.`, "version 1.2"]),
  ["1.2 March 2020", "version 1.2"],
  ["Acme Zip NEXT", "token NEXT"],
  ["{NEXT_MAJOR_VERSION}", "token {NEXT_MAJOR_VERSION}"],
  ["{{next}}", "token {{next}}"],
  ["{x.y.z}", "token {x.y.z}"],
  ["{{nextVersion}}", "prose {{nextVersion}}"],
  ["Acme 1.2", "prose Acme"],
  ["16 April 2001", "prose 16"],
  ["15-Sep-2010", "prose 15-Sep-2010"],
])("@since %s is %s", (value, expected) => {
  expect(read("a.js", doc(`@since ${value}`))).toEqual([`added ${expected}`]);
});

test.each([
  ["a.php", doc("@deprecated 1.3.0 Will be removed then."), { mayBeDeadline: true, mayLookAhead: false }],
  ["a.php", doc("@deprecated 2.0 Use b()."), { mayBeDeadline: true, mayLookAhead: true }],
  ["a.php", doc("@deprecated as of 2.0, it will be removed."), { mayBeDeadline: true, mayLookAhead: true }],
  ["a.php", doc("@deprecated as of 2.0, and will go in 3.0."), { mayBeDeadline: false }],
  ["a.php", doc("@deprecated since 2.0"), { mayBeDeadline: false, mayLookAhead: false }],
  ["a.php", doc("@deprecated x.x.x"), { mayBeDeadline: false }],
  ["a.rs", `#[deprecated(note = "a (b)", since = "1.2.0")]\npub fn a() {}\n`, { mayLookAhead: true }],
  ["a.yml", "a:\n  version_added: 1.2.0\n", { takesNoPatch: true, isYaml: true }],
  ["a.yml", "a:\n  VersionAdded: 1.2.0\n", { takesNoPatch: false, isYaml: true }],
  [
    "A.java",
    `class A {\n  @Override\n  @Since("1.2")\n  void a() {}\n}\n`,
    { subject: { isOverride: true } },
  ],
])("%s: %j has %j", (path, text, traits) => {
  expect(parse(path, text)).toMatchObject([traits]);
});

test("GLib's macros are read where they are used, and not where they are defined", () => {
  const text = [
    "#define ZIP_AVAILABLE_IN_1_2 ZIP_EXTERN",
    "# define ZIP_DEPRECATED_IN_1_4_FOR(f) ZIP_UNAVAILABLE(1, 4)",
    "#ifdef ZIP_AVAILABLE_IN_1_2\n#endif\n/* Use ZIP_AVAILABLE_IN_1_2. */",
    "ZIP_AVAILABLE_IN_1_2\nvoid zip_open (void);",
    "ZIP_DEPRECATED_IN_1_4_FOR(zip_open)\nvoid\nzip_start (void);",
    "ZIP_DEPRECATED_IN_1_4_FOR (zip_open) void zip_begin (void);",
    "#define ZIP_LEVEL(a) \\\n  ZIP_AVAILABLE_MACRO_IN_1_6 (a)",
    "enum {\n  ZIP_FAST ZIP_AVAILABLE_ENUMERATOR_IN_1_10 = 1,\n};",
  ].join("\n");
  expect(
    parse("zip.h", text).map(({ role, value, subject }) => `${role} ${value.key} ${subject.name}`),
  ).toEqual([
    "added 1.2 zip_open",
    "deprecated 1.4 zip_start",
    "deprecated 1.4 zip_begin",
    "added 1.6 ZIP_LEVEL",
    "added 1.10 ZIP_FAST",
  ]);
});

test("version_added_collection makes only its own mapping another collection's", () => {
  const text = `a:
  version_added_collection: other.coll
  type: str
  version_added: 9.0.0
  suboptions:
    b:
      version_added: 1.1.0
  ini:
    - version_added: 9.1.0
      key: c
      version_added_collection: other.coll
    - version_added: 1.2.0
`;
  expect(parse("a.yml", text).map(({ written }) => written)).toEqual(["1.1.0", "1.2.0"]);
});

test.each([
  ["a.rst", "Write::\n\n   .. versionadded:: 2.5\n\n.. code-block:: rst\n\n   .. versionadded: 2.5\n"],
  ["a.rst", "..\n   Template:\n\n   .. versionadded:: X.Y\n\n.. TODO say\n\n   .. versionadded:: 2.5\n"],
  [
    "a.md",
    "Use `@since 2.5`.\n\n```js\n/** @since 2.5 */\n```\n\n````md\n```{versionadded} 2.5\n```\n````\n",
  ],
  [
    "a.js",
    'const tag = "/** @since 2.5 */";\n// Checks that @since 2.5 is there.\nconst b = "// @since 2.5";\n',
  ],
  [
    "a.js",
    ["@deprecated use b", "@deprecated TODO Go in 2.5", "@deprecated Replaced.", "@slice 2.5"]
      .map(doc)
      .join(""),
  ],
  ["a.js", "function a(/** @since 2.5 */ b) {}\n"],
  ["A.java", "/// ```java\n/// @since 2.5\n/// ```\nclass A {}\n"],
  ["A.java", `// @Deprecated(since = "2.5")\n@NeedsServer(since = "2.5")\nclass A {}\n`],
  [
    "a.h",
    "/**\n * \\code\n * \\since 2.5\n * \\endcode\n * Write `a \\since 2.5`, or \\since alone.\n */\nint a();\n",
  ],
  ["a.c", "#if 0\n#ifdef A\n#else\n#endif\n/** @since 2.5 */\nint a();\n#else\nint b();\n#endif\n"],
  ["a.go", "package a\n\n// Since 2.5, it is faster.\n// Since: \nfunc a() {}\n"],
  ["a.rb", "# @example\n#   # @since 2.5\ndef a; end\n"],
  ["a.rs", '/// #[stable(since = "2.5.0")]\nfn a() {}\n'],
  ["a.ex", '@moduledoc """\n    @doc since: "2.5.0"\n"""\n'],
  ["a.py", 'class Option:\n    version_added: str | None\n    version_added = "2.5"\n'],
  ["a.yml", "api:\n  versionAdded: 2.5\n"],
])("examples and mentions are not annotations: %s %j", (path, text) => {
  expect(parse(path, text, { nearMisses: true })).toEqual([]);
});

test("every style is fixed in place", async () => {
  const files = (value) =>
    Object.fromEntries(STYLES.map(([path, , text], at) => [`p${at}/${path}`, withValue(text, value)]));
  const project = history({
    "1.0.0": { "package.json": '{"name":"acme-zip"}' },
    "1.1.0": {},
    main: files("1.1.0"),
  });
  await audit({ cwd: project.dir, fix: true });
  for (const [path, text] of Object.entries(files("1.2.0"))) expect(project.read(path)).toBe(text);
});

test("a macro is reported and never rewritten", async () => {
  const macro = "ZIP_AVAILABLE_IN_1_1\nvoid zip_open (void);\n";
  const project = history({ "1.0.0": {}, "1.1.0": {}, "1.2.0": { "zip.h": macro } });
  const { findings } = await audit({ cwd: project.dir, fix: true });
  expect(findings).toMatchObject([{ code: "not-in-release", expected: "1.2.0" }]);
  expect(JSON.stringify(findings)).toContain("macro for 1.2.0");
  expect(project.read("zip.h")).toBe(macro);
});

test("a style of one's own says its role, also where a built-in style reads the same text", async () => {
  const annotations = [{ files: "*.kt", pattern: '@Since\\("(.+?)"', role: "removed" }];
  const project = history({
    "1.0.0": { "release-floors.json": JSON.stringify({ annotations }) },
    "1.1.0": { "a.kt": '@Since("1.2.0")\nfun a() {}\n' },
    "1.2.0": {},
  });
  expect(await outcome(project)).toEqual(["shipped-earlier 1.1.0", "0 of 1"]);
  expect((await audit(project)).findings[0].message).toContain("removed in 1.2.0");
});
