import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { changelog, folder, IS_WINDOWS, json, repository } from "../helpers.js";
import { crate, pom, pyproject, releasesIn } from "../releases/helpers.js";

const page = readFileSync(`${PACKAGE_ROOT}docs/languages.md`, "utf8");
const blocks = (heading) =>
  Array.from(page.split(`## ${heading}\n`)[1].matchAll(/```\w+\n([^]*?)```/g), (match) => match[1]);
const isInstalled = (tool) => spawnSync(tool, ["--version"]).status === 0;

/** A project with one tagged release, and a floor that was added since. */
function withPendingFloor(tag, files) {
  const project = repository(files).link();
  project.git("tag", tag);
  expect(project.cli(["init"]).status).toBe(0);
  expect(project.cli(["add", "zipImport", "--keyword", "zip"]).status).toBe(0);
  return project.commit("Read zip files");
}

function expectReleased(project, tag, since) {
  expect(JSON.parse(project.git("show", `${tag}:floors.json`)).zipImport.since).toBe(since);
  expect(json(project)).toMatchObject({ ok: true, proven: true, newest: since });
}

describe.skipIf(IS_WINDOWS)("in a shell", () => {
  test("bump-my-version commits the stamp, and tags nothing when the cut is refused", ({ skip }) => {
    skip(!isInstalled("bump-my-version"), "needs bump-my-version");
    const project = withPendingFloor("v1.4.0", {
      "pyproject.toml": pyproject("1.4.0") + blocks("Python")[0],
    });
    const bumpWith = (notes) =>
      project
        .commit("Write the notes", { "CHANGES.rst": `1.5.0\n-----\n\n- ${notes}\n\n1.4.0\n-----\n` })
        .run("bump-my-version", ["bump", "minor"]);
    const refused = bumpWith("Upkeep.");
    expect(refused.output).toContain("keyword-missing");
    expect(project.git("tag")).toBe("v1.4.0");
    project.git("restore", ".");
    expect(bumpWith("Reads ``zip`` files.")).toMatchObject({ status: 0 });
    expectReleased(project, "v1.5.0", "1.5.0");
  });

  test("a Maven project is stamped while its version is a snapshot", () => {
    const [steps, config] = blocks("Maven and Gradle");
    const project = withPendingFloor("acme-1.4", { "pom.xml": pom("1.4"), "NEWS.md": "## 1.4\n" });
    project.commit("Work", {
      "pom.xml": pom("1.5-SNAPSHOT"),
      "NEWS.md": "## 1.5 (unreleased)\n\n- zip\n\n## 1.4\n",
      "Zip.java": "/** @since TODO */\n",
      "release-floors.json": config,
    });
    expect(project.run("sh", ["-ec", steps])).toMatchObject({ status: 0 });
    expect(json(project).ok).toBe(true);
    project.commit("Release", { "pom.xml": pom("1.5") }).git("tag", "acme-1.5");
    expect(project.read("Zip.java")).toBe("/** @since 1.5 */\n");
    expectReleased(project, "acme-1.5", "1.5");
  });

  test("a crate is stamped with its bumped version", ({ skip }) => {
    skip(!isInstalled("cargo"), "needs cargo");
    const files = {
      "Cargo.toml": crate("acme", "1.4.0"),
      "src/lib.rs": "",
      ...changelog({ "1.4.0": "Start." }),
    };
    const project = withPendingFloor("v1.4.0", files);
    project.write({
      "Cargo.toml": crate("acme", "1.5.0"),
      ...changelog({ "1.5.0": "zip", "1.4.0": "Start." }),
    });
    expect(project.run("sh", ["-ec", blocks("Cargo")[0]])).toMatchObject({ status: 0 });
    expectReleased(project, "v1.5.0", "1.5.0");
  });
});

test("each version file's pattern finds its version", async () => {
  const texts = {
    "src/acme/__init__.py": '__version__ = "1.5.0"',
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(acme VERSION 1.5.0 LANGUAGES C)",
  };
  const settings = Array.from(page.matchAll(/\{ "file": "[^"]*", "pattern": .*?" \}/g), ([text]) =>
    JSON.parse(text),
  );
  expect(settings.map(({ file }) => file)).toEqual(Object.keys(texts));
  for (const versionFile of settings) {
    const project = folder({ ...texts, "release-floors.json": { versionFile } });
    expect((await releasesIn(project)).versionFile?.version).toBe("1.5.0");
  }
});
