import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { add, check, cut, init, preview } from "../../src/tooling.js";
import { changelog, json, repository, verdicts } from "../helpers.js";

const PENDING = { "floors.json": { zip: { since: "next", keyword: "zip" } } };

test("a project with no version file and no changelog passes --release", () => {
  const project = repository({ "release-floors.json": { mirrors: "*.go" }, "zip.go": "package acme\n" });
  project.git("tag", "v1.4.0");
  expect(project.cli(["init"]).stdout).toContain("  release-floors --apply --release 1.2.3");
  project.cli(["add", "zip", "--keyword", "zip"]);
  project.commit("Read zip files", {
    "zip.go": `const ZipSince = "next" // floor:zip\n`,
    "../notes.txt": "Read zip files\n",
  });
  expect(project.cli(["--apply"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Pass the version with --release"),
  });
  expect(verdicts(json(project, ["--apply", "--release", "1.5.0"]))).toEqual(["keyword-missing zip"]);

  expect(project.cli(["--apply", "--release", "1.5.0", "--notes-file", "../notes.txt"]).status).toBe(0);
  project.commit("Release 1.5.0").git("tag", "v1.5.0");
  expect(project.read("zip.go")).toContain(`"1.5.0"`);
  expect(json(project)).toMatchObject({ status: 0, proven: true });
});

test.each([
  ["1.4", { "pyproject.toml": `[project]\nname = "acme"\nversion = "1.4"\n` }, "1.5"],
  ["1.4.0", { "gradle.properties": "version=2.0.0-SNAPSHOT\n" }, "2.0.0"],
])("after %s, preview spells the version as the project does", async (tag, files, version) => {
  const project = repository(files);
  project.git("tag", tag);
  expect(await preview(project.commit("feat: zip", PENDING))).toMatchObject({ ok: true, release: version });
});

test("where versions are dates, preview asks for the coming one", async () => {
  const project = repository({ "floors.json": {} });
  project.git("tag", "2024.01.05");
  await expect(preview(project.commit("feat: zip", PENDING))).rejects.toThrow(/Name it with --release/);
  expect(await preview({ cwd: project.dir, release: "2024.02.01" })).toMatchObject({ ok: true });
});

test("preview reads the changelog's Unreleased section, whatever the commits say", async () => {
  const notes = (text) => ({
    "CHANGELOG.md": `# Zip\n\n## [Unreleased]\n\n${text}\n\n## [1.4.0]\n\n- Zip.\n`,
  });
  const project = repository(notes(""));
  project.git("tag", "v1.4.0");
  expect((await preview(project.commit("feat: zip", PENDING))).findings).toMatchObject([
    { code: "keyword-missing", fix: `say "zip" in that section` },
  ]);
  expect(await preview(project.write(notes("### Added\n\n- `read_zip`.")))).toMatchObject({
    ok: true,
    notes: expect.stringContaining("read_zip"),
  });
});

const hasCargo = spawnSync("cargo", ["--version"]).status === 0;

test.skipIf(!hasCargo)("a Cargo workspace is served from its root (needs cargo)", async () => {
  const project = repository({ "Cargo.toml": `[workspace]\nresolver = "2"\nmembers = ["crates/*"]\n` });
  const cargo = (...args) => project.run("cargo", [...args, "--offline"]);
  const [core, cli] = ["core", "cli"].map((name) => {
    cargo("new", "--lib", "--vcs=none", `--name=acme-${name}`, `crates/${name}`);
    return project.sub(`crates/${name}`).write(changelog({ "0.1.0": "Start." }));
  });
  project.commit("chore: crates");
  for (const tag of ["acme-core-v0.1.0", "acme-cli-v0.1.0"]) project.git("tag", tag);

  const { changes } = await init(project);
  expect(changes.map(({ file }) => file)).toEqual(["crates/cli/floors.json", "crates/core/floors.json"]);
  project.commit("chore: adopt");
  await add({ cwd: core.dir, name: "zip", keyword: ["zip"] });
  project.commit("feat: zip");
  await add({ cwd: cli.dir, name: "flags", keyword: ["flags"] });
  project.commit("fix: flags");
  expect((await preview(project)).changes).toMatchObject([{ to: "0.1.1" }, { to: "0.2.0" }]);

  core.write({
    "Cargo.toml": core.read("Cargo.toml").replace("0.1.0", "0.2.0"),
    ...changelog({ "0.2.0": "Reads zip.", "0.1.0": "Start." }),
  });
  expect((await cut(project)).changes).toMatchObject([{ file: "crates/core/floors.json", to: "0.2.0" }]);
  project.commit("chore: release").git("tag", "acme-core-v0.2.0");
  const { packages } = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1").stdout);
  expect(await check(project)).toMatchObject({
    ok: true,
    proven: true,
    packages: packages.map(({ name, version }) => ({ name, newest: version })),
  });
});
