import { expect, test } from "vitest";
import { audit } from "../../../src/tooling.js";
import { history, js, outcome } from "./history.js";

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
    `/**\n * \\since This function is available since project V.\n */\nextern int unzip(const char *path);\n`,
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
];

const withValue = (text, value) => text.replace(/(?<=[ "'v])V\b/, value);

test.each(STYLES)("%s: names %s, and is fixed in place", async (file, subject, text) => {
  const project = history({ "1.0.0": {}, "1.1.0": {}, "1.2.0": { [file]: withValue(text, "1.1.0") } });
  const [finding] = (await audit(project)).findings;
  expect(finding).toMatchObject({ code: "not-in-release", file, expected: "1.2.0" });
  expect(finding.message.split(" is marked")[0]).toBe(subject);
  expect(await outcome(project, { fix: true })).toEqual(["1 of 1"]);
  expect(project.read(file)).toBe(withValue(text, "1.2.0"));
  expect(await outcome(project)).toEqual(["1 of 1"]);
});

test.each([
  ["CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["lone carriage returns", (text) => text.replaceAll("\n", "\r")],
])("every style reads the same with %s", async (_name, save) => {
  const files = (value) =>
    Object.fromEntries(STYLES.map(([file, , text]) => [file, save(withValue(text, value))]));
  const project = history({ "1.0.0": {}, "1.1.0": {}, main: files("1.1.0") });
  const { findings } = await audit({ cwd: project.dir, fix: true, dryRun: true });
  expect(findings).toEqual([]);
  const named = (await audit(project)).findings.map(({ message }) => message.split(" is marked")[0]);
  expect(named.sort()).toEqual(STYLES.map(([, subject]) => subject).sort());
});

test.each([
  ["a.js", "/** @deprecated since 1.2 */\nfunction a() {}\n"],
  ["a.php", "/**\n * @deprecated as of 1.2.0 Use b().\n */\nfunction a() {}\n"],
  ["a.py", `def a():\n    """\n    .. versionchanged:: 1.2\n        Faster.\n    """\n`],
  ["a.py", `#: .. deprecated:: 1.2\nLIMIT = 1\n`],
  ["a.yml", "Style/A:\n  VersionChanged: '1.2'\n"],
  ["a.md", "## `a()`\n<!-- YAML\nchanges:\n  - version:\n      - v1.2.0\n    description: Faster.\n-->\n"],
])("a change or deprecation that shipped early: %s %j", async (file, text) => {
  const project = history({ "1.0.0": {}, "1.1.0": { [file]: text }, "1.2.0": {} });
  expect(await outcome(project)).toEqual(["shipped-earlier 1.1.0", "0 of 1"]);
});

test("Rust may announce a deprecation ahead of time", async () => {
  const text = `#[deprecated(note = "a (b)", since = "1.2.0")]\npub fn a() {}\n#[deprecated(since = "1.0.0")]\npub fn b() {}\n`;
  const project = history({ "0.9.0": {}, "1.0.0": { "a.rs": text }, "1.1.0": {} });
  expect(await outcome(project)).toEqual(["1 of 2"]);
});

test("a bare @deprecated with a major may name the release that removes it", async () => {
  const deprecated = (written) => ({ "a.php": `/**\n * @deprecated ${written}\n */\nfunction a() {}\n` });
  const shipped = (written) => outcome(history({ "1.0.0": {}, "1.1.0": deprecated(written), "2.0.0": {} }));
  expect(await shipped("2.0 Use b().")).toEqual(["0 of 1"]);
  expect(await shipped("since 2.0")).toEqual(["shipped-earlier 1.1.0", "0 of 1"]);
});

test.each(["v.V", "(acme) V", "Acme V", "Added in version V.", "New in V", "Available since Acme V."])(
  "reads and fixes @since %s",
  async (form) => {
    const written = (value) => js({ f: form.replace("V", value) });
    const project = history({
      "1.0.0": { "package.json": '{"name":"acme"}' },
      "1.1.0": {},
      "1.2.0": { "a.js": written("1.1.0") },
    });
    await audit({ cwd: project.dir, fix: true });
    expect(project.read("a.js")).toBe(written("1.2.0"));
  },
);

test("examples and mentions are not annotations", async () => {
  const project = history({
    "1.0.0": {
      "real.js": js({ real: "1.0" }),
      "guide.rst": "Write::\n\n   .. versionadded:: 2.5\n\n.. code-block:: rst\n\n   .. versionadded:: 2.5\n",
      "guide.md":
        "Use `@since 2.5`.\n\n```js\n/** @since 2.5 */\n```\n\n````md\n```{versionadded} 2.5\n```\n````\n",
      "lint.js":
        'const tag = "/** @since 2.5 */";\n// Checks that @since 2.5 is there.\n/** @deprecated use b */\n',
      "off.c":
        "#if 0\n#ifdef A\n#else\n#endif\n/** @since 2.5 */\nint a();\n#else\n/** @since 1.0 */\nint b();\n#endif\n",
      "doc.rb": "# @example\n#   # @since 2.5\ndef a; end\n",
      "doc.rs": '/// #[stable(since = "2.5.0")]\nfn a() {}\n',
      "doc.ex": '@moduledoc """\n    @doc since: "2.5.0"\n"""\n',
      "model.py": "class Option:\n    version_added: str | None\n",
    },
  });
  expect(await outcome(project)).toEqual(["2 of 2"]);
});
