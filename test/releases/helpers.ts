import { importHistory } from "../../scripts/lib/scratch.mjs";
import { readConfig } from "../../src/io/config/read-config.js";
import { locateProject } from "../../src/io/read/location.js";
import { readReleases } from "../../src/releases/read-releases.js";
import { folder } from "../helpers.js";

/** One commit for each word, tagged with it. Tags joined by `=` share a commit. The files are in the work tree. */
export function history(tags: string, files = {}) {
  const names = tags.split(" ").map((word) => word.split("="));
  const project = importHistory(
    folder().init(),
    names.map(([tag]) => ({ tag })),
  );
  for (const [first, ...others] of names)
    for (const other of others) project.git("tag", other, `${first}^{}`);
  return project.write(files);
}

export async function releasesIn(project, subfolder = ".") {
  const location = locateProject(project.path(subfolder));
  return readReleases(location, await readConfig(location));
}

/** The tagged releases in ascending order, or "?" where the tags are in doubt. */
export async function taggedIn(project, subfolder?) {
  const { versions, tags, doubt } = await releasesIn(project, subfolder);
  return doubt === undefined ? versions.ascending(tags.keys()).join(" ") : "?";
}

export const pom = (version, more = "") =>
  `<project><parent><version>9</version></parent><artifactId>acme-parent</artifactId><version>${version}</version>${more}</project>\n`;
export const pyproject = (version) => `[project]\nname = "acme"\nversion = "${version}"\n`;
export const crate = (name, version) => `[package]\nname = "${name}"\nversion = "${version}"\n`;
