// Needs the npm registry, so it runs apart: npm run test:install
import { cpSync, existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { PACKAGE_ROOT, Scratch } from "../scripts/lib/scratch.mjs";
import { folder, packageJson, repository } from "./helpers.js";

function npm(project, ...args) {
  const result = project.run("npm", args, { npm_config_prefer_offline: "true", npm_config_audit: "false" });
  expect(result).toMatchObject({ status: 0 });
  return result.stdout;
}

function tarball() {
  const out = folder();
  const [{ filename }] = JSON.parse(npm(out, "pack", PACKAGE_ROOT, "--ignore-scripts", "--json"));
  return out.path(filename);
}

/** Today's files, committed or not, without anything built. */
function gitUrl() {
  const copy = folder().init();
  const files = new Scratch(PACKAGE_ROOT, "")
    .git("ls-files", "--cached", "--others", "--exclude-standard")
    .split("\n");
  for (const file of files.filter((name) => existsSync(PACKAGE_ROOT + name)))
    cpSync(PACKAGE_ROOT + file, copy.path(file));
  return `git+${pathToFileURL(copy.commit("chore: copy").dir).href}`;
}

const ENTRY_POINTS = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith(".json"))
  .map((path) => `release-floors${path.slice(1)}`);

test.each([
  ["a packed tarball", tarball],
  ["a git URL", gitUrl],
])("from %s: init, add, then release-it cuts a stamped release", (_source, locate) => {
  const project = repository({ ...packageJson("1.0.0", { type: "module" }), ".gitignore": "node_modules\n" });
  project.git("tag", "v1.0.0");
  npm(project, "install", "--save-dev", locate());
  const present = (name) => existsSync(project.path(`node_modules/${name}`));
  expect(["release-it", "semantic-release", "ai"].filter(present)).toEqual([]);

  npm(project, "install", "--save-dev", `release-it@${manifest.devDependencies["release-it"]}`);
  npm(project, "exec", "--no", "--", "release-floors", "init");
  npm(project, "exec", "--no", "--", "release-floors", "add", "zip", "--keyword", "zip");
  project.commit("feat: read zip files").addRemote();
  expect(npm(project, "exec", "--no", "--", "release-floors", "preview")).toContain("Would stamp 1.1.0");
  npm(project, "exec", "--no", "--", "release-it", "minor", "--ci", "--no-npm.publish");
  expect(project.git("show", "v1.1.0:floors.js")).toContain(`since: "1.1.0"`);
  expect(npm(project, "exec", "--no", "--", "release-floors", "--require-git")).toContain("1 released");

  const imports = ENTRY_POINTS.map((name, index) => `export * as entry${index} from "${name}";\n`);
  project.write({
    "use.ts": imports.join(""),
    "tsconfig.json": { compilerOptions: { module: "nodenext", strict: true, skipLibCheck: true } },
  });
  expect(project.tool("typescript", ["--noEmit"])).toMatchObject({ status: 0, output: "" });
  project.write({ "use.js": imports.filter((line) => !line.includes("ai-sdk")).join("") });
  expect(project.run(process.execPath, ["use.js"])).toMatchObject({ status: 0, output: "" });
});
