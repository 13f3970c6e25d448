import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { folder, IS_WINDOWS, json, repository, verdicts } from "../helpers.js";
import { fails, pushed, releaseIt, succeeds } from "../tools/helpers.js";

const PAGE = readFileSync(join(PACKAGE_ROOT, "docs/plugins.md"), "utf8");
const BLOCKS = Array.from(PAGE.matchAll(/^```\w+ ?(.*)\n([^]*?)^```/gm), ([, file, text]) => ({
  file,
  text,
}));
const FILES = Object.fromEntries(BLOCKS.map(({ file, text }) => [file, text]));
const STORE = "packages/store/package.json";
const OFFLINE = {
  npm_config_offline: "true",
  npm_config_audit: "false",
  npm_config_update_notifier: "false",
};

const shell = (project, text) => project.run("sh", ["-ec", text], OFFLINE);
const rangeOf = (text) => JSON.parse(text).peerDependencies["@acme/core"];

function packedRange(project, manager) {
  const tarball = join(project.parent, "acme-store-1.1.0.tgz");
  expect(
    shell(project.sub("packages/store"), `${manager} pack --pack-destination "${project.parent}"`),
  ).toMatchObject(succeeds);
  return rangeOf(project.run("tar", ["-xzOf", tarball, "package/package.json"]).stdout);
}

describe.skipIf(IS_WINDOWS)("with pnpm and changesets", () => {
  /** Follows the recipe up to its last commands, which it returns. */
  function recipe() {
    const project = folder().init().link("@changesets/cli");
    const last = BLOCKS.findLastIndex(({ file }) => file === "");
    for (const { file, text } of BLOCKS.slice(0, last))
      expect(file ? project.write({ [file]: text }) && succeeds : shell(project, text)).toMatchObject({
        status: 0,
      });
    return { project, commands: BLOCKS[last].text };
  }
  const installs = (project) => shell(project, "pnpm install --frozen-lockfile");
  const changeset = (name, text, type = "minor") => ({
    [`.changeset/${name}.md`]: `---\n"@acme/${name}": ${type}\n---\n\n${text}\n`,
  });

  test("the recipe releases both packages, and the plugin is packed with the raised range", () => {
    const { project, commands } = recipe();
    expect(installs(project)).toMatchObject(succeeds);
    expect(shell(project, commands)).toMatchObject(succeeds);
    expect(installs(project)).toMatchObject(succeeds);
    expect(packedRange(project, "pnpm")).toBe("^1.2.0");
    expect(json(project)).toMatchObject({ status: 0, proven: true, floors: [{ since: "1.2.0" }] });
  });

  test("the plugin waits for the engine, and neither tool undoes the other's range", () => {
    const { project } = recipe();
    const version = () => shell(project, "pnpm run version-packages");
    project.commit("feat: zip", { ".changeset/zip.md": null, ...changeset("store", "Opens archives.") });
    expect(verdicts(json(project, ["preview"]))).toContain("floor-unreleased zip");
    expect(version()).toMatchObject(fails(/floor-unreleased/));

    project.git("reset", "--hard");
    project.git("clean", "--force");
    project.commit("docs: notes", { ".changeset/store.md": null, ...changeset("core", "Reads zip.") });
    expect(version().stdout).toContain(`"@acme/core": "workspace:^1.2.0"`);
    expect(installs(project)).toMatchObject(succeeds);
    shell(project.commit("chore: release"), "pnpm exec changeset tag");

    project.commit("feat!: more", changeset("core", "Breaks things.", "major"));
    expect(version()).toMatchObject(succeeds);
    expect(rangeOf(project.read(STORE))).toBe("workspace:^2.0.0");
    expect(installs(project)).toMatchObject(succeeds);
  });
});

test.skipIf(IS_WINDOWS)(
  "with npm and release-it, the engine's release has the range and the lockfile",
  () => {
    const project = repository({
      ".gitignore": "node_modules\n",
      "package.json": { private: true, workspaces: ["packages/*"] },
      "packages/core/package.json": FILES["packages/core/package.json"],
      [STORE]: FILES[STORE].replace("workspace:", ""),
      "packages/core/.release-it.json": FILES[".release-it.json"],
      "packages/store/.release-it.json": FILES[".release-it.json"],
    }).link();
    const release = (name) => releaseIt(project.sub(`packages/${name}`), "minor", "--no-npm.publish");
    const changesAfterInstall = () => shell(project, "npm install >&2; git status --porcelain");
    expect(changesAfterInstall()).toMatchObject(succeeds);
    for (const tag of ["@acme/core@1.1.0", "@acme/store@1.0.0"])
      project.commit("chore: release").git("tag", tag);
    const feature = ["packages/core/floors.js", "packages/store/src/index.js"].map((file) => [
      file,
      FILES[file],
    ]);
    project.commit("feat: read zip files", Object.fromEntries(feature)).addRemote();

    expect(release("store")).toMatchObject(fails(/floor-unreleased/));
    expect(changesAfterInstall()).toMatchObject({ status: 0, stdout: "" });
    expect(release("core")).toMatchObject(succeeds);
    expect(rangeOf(pushed(project, "@acme/core@1.2.0", STORE))).toBe("^1.2.0");
    expect(changesAfterInstall()).toMatchObject({ status: 0, stdout: "" });
    expect(release("store")).toMatchObject(succeeds);
    expect(changesAfterInstall()).toMatchObject({ status: 0, stdout: "" });
    expect(packedRange(project, "npm")).toBe("^1.2.0");
  },
);
