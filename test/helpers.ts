import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { Scratch } from "../scripts/lib/scratch.mjs";

/** A folder with no repository, removed when the test ends. */
export function folder(files = {}, name?) {
  const scratch = Scratch.create(name);
  onTestFinished(() => scratch.remove());
  return scratch.write(files);
}

export function repository(files = {}, name?) {
  return folder({}, name).init().commit("chore: start", files);
}

/** A table with one floor on each line, the first on line 2. A bare pin gets the floor's name as its keyword. */
export function table(floors = {}) {
  const rows = Object.entries(floors).map(([name, floor]) => {
    const fields = typeof floor === "string" ? { since: floor, keyword: name } : Object(floor);
    const written = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    return `  ${name}: { ${written.join(", ")} },\n`;
  });
  return { "src/floors.ts": `export const floors = {\n${rows.join("")}};\n` };
}

export function changelog(notes) {
  const sections = Object.entries(notes).map(([version, text]) => `## ${version}\n\n- ${String(text)}\n\n`);
  return { "CHANGELOG.md": sections.join("") };
}

export function packageJson(version, fields = {}) {
  return { "package.json": { name: "acme", version, private: true, ...fields } };
}

/** What a release tool does before the cut: the bump and the notes, uncommitted. */
export function bump(project, version, notes = "Upkeep.") {
  const older = existsSync(project.path("CHANGELOG.md")) ? project.read("CHANGELOG.md") : "";
  const fields = existsSync(project.path("package.json")) ? JSON.parse(project.read("package.json")) : {};
  return project.write({
    ...packageJson(version, { ...fields, version }),
    "CHANGELOG.md": changelog({ [version]: notes })["CHANGELOG.md"] + older,
  });
}

/** A release that does not run the cut. */
export function release(project, version, notes?, files = {}) {
  bump(project, version, notes).commit(`chore: release ${version}`, files).git("tag", `v${version}`);
  return project;
}

let twoReleases;

/** Releases 1.3.0 and 1.4.0 with an empty table, then one commit with these files. */
export function released(files = {}, name?) {
  // Most tests start here, and a copy saves a dozen git processes.
  if (twoReleases === undefined) {
    const { dir } = release(release(repository(table()), "1.3.0"), "1.4.0");
    twoReleases = Object.fromEntries(filesIn(dir).map((file) => [file, readFileSync(join(dir, file))]));
  }
  return folder(twoReleases, name).commit("feat: work", files);
}

/** 1.4.1 went out while zip was still pending. */
export function stale() {
  return release(released(table({ zip: "next" })), "1.4.1");
}

/** By URL, since git ignores --depth and --filter for a plain path. */
export function clone(project, ...options) {
  project.git("clone", "--quiet", ...options, pathToFileURL(project.dir).href, "../clone");
  return project.sub("../clone");
}

/** Each finding as "code floor expected". */
export function verdicts({ findings }) {
  return findings.map(({ code, floor, expected }) => [code, floor, expected].filter(Boolean).join(" "));
}

function filesIn(dir) {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(dir, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
}

/** Every file outside .git, byte for byte. */
export function snapshot({ dir }) {
  const files = filesIn(dir).filter((file) => !file.startsWith(".git/"));
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(dir, file), "latin1")]));
}

export function json(project, args: string[] = [], env = {}) {
  const { status, stdout } = project.cli([...args, "--format", "json"], env);
  return { status, ...JSON.parse(stdout) };
}

export const IS_WINDOWS = process.platform === "win32";
