import { expect, test } from "vitest";
import { folder, packageJson } from "../helpers.js";
import { crate, history, pom, pyproject, releasesIn } from "./helpers.js";

async function stated(project, subfolder?) {
  const { versionFile: found } = await releasesIn(project, subfolder);
  return found && `${found.file} ${found.version}${found.isDevelopment ? " in development" : ""}`;
}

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
  ["gradle.properties", "kotlinVersion=1.9.0\nversion = 1.10.0 \n", "1.10.0"],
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
  { "pom.xml": pom("${revision}") },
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
