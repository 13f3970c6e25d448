import { existsSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { folder, IS_WINDOWS, packageJson } from "../helpers.js";
import { crate, history, pom, pyproject, releasesIn } from "./helpers.js";

async function stated(project, subfolder?) {
  const { versionFile: found } = await releasesIn(project, subfolder);
  return found && `${found.file} ${found.version}${found.isDevelopment ? " in development" : ""}`;
}

const msbuild = (properties) => `<Project>\n<PropertyGroup>${properties}</PropertyGroup>\n</Project>\n`;
const plugin = (version) =>
  `<?php\n/**\n * Plugin Name: Acme\n * PHP Version: 7.4\n * Version: ${version}\n */\n`;
const tooling = (version, fields = {}) => ({ "package.json": { name: "acme", version, ...fields } });

test.each([
  ["pyproject.toml", pyproject("1.10rc1"), "1.10rc1"],
  ["pyproject.toml", `[tool.poetry]\nversion = "3.2.0.dev"\n`, "3.2.0 in development"],
  ["Cargo.toml", crate("acme", "1.10.0"), "1.10.0"],
  ["pom.xml", `<?xml version="1.0"?>\n${pom("1.10", "<name>&oslash;</name>")}`, "1.10"],
  [
    "pom.xml",
    pom("${revision}${tail}", "<properties><revision>2.0</revision><tail>-SNAPSHOT</tail></properties>"),
    "2.0 in development",
  ],
  ["pom.xml", "<project><parent><version>2.1</version></parent></project>", "2.1"],
  ...[
    "<artifactId>a</artifactId><version>2.2</version><build></build>",
    "<artifactId>a</artifactId><parent><version>9</version></parent><build></build><version>2.2</version>",
    "<artifactId>a</artifactId><!-- <build> --><version>2.2</version>",
    "<artifactId>a</artifactId><version>${v}</version><build></build><properties><v>2.2</v></properties>",
  ].map((body) => ["pom.xml", `<project>${body}</project>`, "2.2"]),
  ["gradle.properties", "kotlinVersion=1.9.0\nversion = 1.10.0 \n", "1.10.0"],
  ["gradle.properties", `version="1.10.0"\n`, "1.10.0"],
  ["galaxy.yml", "namespace: acme\nname: zip\nversion: 1.10.0\n", "1.10.0"],
  ["mix.exs", `# version: "9.0.0"\ndef project, do: [app: :acme, version: "1.10.0"]\n`, "1.10.0"],
  [
    "mix.exs",
    `@elixir_version "1.14.0"\n@version "1.10.0"\ndef project, do: [version: @version]\n`,
    "1.10.0",
  ],
  ["composer.json", `{ "name": "acme/zip", "version": "2.4.6-p1" }\n`, "2.4.6-p1"],
  ["acme.gemspec", `s.required_ruby_version = "3.1"\ns.version = '1.10.0'\n`, "1.10.0"],
  ["Acme.csproj", msbuild("<LangVersion>9.0</LangVersion><Version>1.10.0</Version>"), "1.10.0"],
  [
    "Directory.Build.props",
    msbuild(
      "<Minor>10</Minor><VersionPrefix>1.$(Minor).0</VersionPrefix><VersionSuffix>rc.1</VersionSuffix>",
    ),
    "1.10.0-rc.1",
  ],
  ["Acme.fsproj", msbuild("<MINOR>10</MINOR><version>1.$(Minor).0</version>"), "1.10.0"],
  ["acme.php", plugin("1.10.0"), "1.10.0"],
  ["version.txt", "1.10.0\n", "1.10.0"],
  ["VERSION", "v1.10.0\n", "1.10.0"],
  [".release-please-manifest.json", `{ "other": "9.0.0", ".": "1.10.0" }`, "1.10.0"],
])("%s %j states %s, however it was saved", async (file, text, expected) => {
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`])
    expect(await stated(folder({ [file]: saved }))).toBe(`${file} ${expected}`);
});

test.each([
  packageJson("0.0.0-development"),
  packageJson("0.0.0"),
  { "pom.xml": pom("999999-SNAPSHOT") },
  {
    "pom.xml": pom("1.2.${changelist}", "<properties><changelist>999999-SNAPSHOT</changelist></properties>"),
  },
  { "pom.xml": pom("${revision}") },
  { "index.php": "<?php\n// Version: 1.4.0\n" },
  { "pyproject.toml": `[project]\nname = "acme"\ndynamic = ["version"]\n`, ...packageJson("1.0.0") },
  { VERSION: "MAJOR=1\nMINOR=2\n" },
])("%j states no version", async (files) => {
  expect(await stated(folder(files))).toBeUndefined();
});

test.each([
  [{ ...packageJson("1.0.0"), "pyproject.toml": pyproject("1.4.0") }, "pyproject.toml 1.4.0"],
  [{ ...packageJson("2.0.0"), "pyproject.toml": pyproject("1.4.0") }, "pyproject.toml 1.4.0"],
  [{ ...packageJson("1.0.0"), "go.mod": "" }, undefined],
  [{ ...packageJson("1.5.0"), "Cargo.toml": crate("native", "0.1.0") }, "package.json 1.5.0"],
  [{ ...packageJson("1.5.0"), VERSION: "1.4.0" }, "package.json 1.5.0"],
])("of %j, the file that keeps up with the releases counts", async (files, expected) => {
  expect(await stated(history("v1.0.0 v1.4.0", files))).toBe(expected);
});

test.each([
  [
    "lib/acme/zip/version.rb",
    { "acme-zip.gemspec": "s.version = Acme::Zip::VERSION\n" },
    `VERSION = "1.10.0"\n`,
  ],
  [
    "lib/other/version.rb",
    { "acme.gemspec": `require_relative "lib/other/version"\n` },
    `VERSION = '1.10.0'.freeze\n`,
  ],
  [
    ".mvn/maven.config",
    { "pom.xml": pom("${revision}", "<properties><revision>1.0</revision></properties>") },
    "-B\n-Drevision=1.10.0\n",
  ],
  ["Directory.Build.props", { "Acme.csproj": msbuild("") }, msbuild("<Version>1.10.0</Version>")],
])("the version is in %s, where the manifest leads", async (file, manifest, text) => {
  expect(await stated(folder({ ...manifest, [file]: text }))).toBe(`${file} 1.10.0`);
});

test.skipIf(IS_WINDOWS)("version.txt keeps git's spelling where another one leads to it too", async () => {
  const project = folder({ "version.txt": "1.4.0\n" });
  // Where the file system ignores case, the name is taken already.
  if (!existsSync(project.path("VERSION.txt"))) symlinkSync("version.txt", project.path("VERSION.txt"));
  expect(await stated(project)).toBe("version.txt 1.4.0");
});

test("a package.json that is only for tooling never wins", async () => {
  const project = history("v0.1.0 v0.9.0", { "acme.php": plugin("0.9.0") });
  for (const files of [
    tooling("1.0.0", { main: "index.js" }),
    tooling("1.0.0", { main: "Gruntfile.js" }),
    tooling("0.10.0", { main: "webpack.config.js" }),
    tooling("0.9.0", { private: true }),
    tooling("0.1.0"),
  ])
    expect(await stated(project.write(files))).toBe("acme.php 0.9.0");
  expect(
    await stated(project.write({ ...tooling("1.0.0"), "acme.php": null, "composer.json": {} })),
  ).toBeUndefined();
  expect(await stated(project.write({ "index.js": "" }))).toBe("package.json 1.0.0");
});

test("a crate takes the workspace's version, in older revisions too", async () => {
  const workspace = (version) => `[workspace.package]\nversion = "${version}"\n`;
  const project = history("v1.4.0", {
    "Cargo.toml": workspace("1.5.0"),
    "crates/core/Cargo.toml": `[package]\nname = "core"\nversion = { workspace = true }\n`,
  });
  expect(await stated(project, "crates/core")).toBe("../../Cargo.toml 1.5.0");
  const { versionFile } = await releasesIn(project, "crates/core");
  expect(await versionFile?.versionIn(workspace("1.4.0"))).toBe("1.4.0");
  expect(await versionFile?.versionIn("[broken")).toBeUndefined();
});

const configured = (versionFile) =>
  folder({
    "release-floors.json": { versionFile },
    "lib/version.rb": `VERSION = "1.5.0"\n`,
    "core/pom.xml": pom("2.1"),
    "Cargo.toml": "[broken",
  });

test("the config names any other file", async () => {
  expect(await stated(configured({ file: "lib/version.rb", pattern: 'VERSION = "(.+)"' }))).toBe(
    "lib/version.rb 1.5.0",
  );
  expect(await stated(configured({ file: "core/pom.xml" }))).toBe("core/pom.xml 2.1");
});

test.each([
  [{ file: "missing" }, /does not exist/],
  [{ file: "lib/version.rb" }, /Add a "pattern"/],
  [{ file: "lib/version.rb", pattern: "RELEASE" }, /matches nothing in lib\/version.rb/],
  [{ file: "lib/version.rb", pattern: "VERSION" }, /matches "VERSION", which is no version/],
])("%j is an error", async (versionFile, message) => {
  await expect(stated(configured(versionFile))).rejects.toThrow(message);
});

test.each([
  ["pyproject.toml", "[project]\nversion = 1.2.3\n"],
  ["pom.xml", "<project>\n<version></project>"],
])("a broken %s is an error with its line", async (file, text) => {
  await expect(stated(folder({ [file]: text }))).rejects.toThrow(`${file}:2: this is not valid`);
});

test("a version file in UTF-16 is refused by name", async () => {
  const project = folder({ VERSION: Buffer.from("\uFEFF1.4.0\r\n", "utf16le") });
  await expect(stated(project)).rejects.toThrow(/VERSION.*UTF-16/);
});
