import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CONFIG_FILE } from "../../../io/config/read-config.js";
import type { Folders } from "../../../io/read/location.js";
import type { ProjectReleases } from "../../../releases/project-releases.js";
import { readReleases } from "../../../releases/read-releases.js";
import { readDeclarations } from "../../../releases/version-files/read-declarations.js";
import { openSite, type Site } from "../load/packages.js";

/** A folder that is no package of its own, such as `src/main`, has the releases of the project above it. */
export async function releasesFor({ location, config, dir }: Site): Promise<ProjectReleases> {
  const own = await readReleases(location, config);
  if (dir !== undefined || own.notes.size > 0) return own;
  let { cwd } = location;
  while (cwd !== location.root && !(await isProject({ root: location.root, cwd }))) cwd = dirname(cwd);
  if (cwd === location.cwd) return own;
  const site = await openSite(cwd);
  const above = await readReleases(site.location, site.config);
  // Tags such as tools/v1.2.0 make a folder a package, though it has no manifest.
  const name = basename(location.cwd);
  const isOwnForm = (form: string): boolean => form.includes(name) && !above.tagForms.includes(form);
  return own.tags.size > 0 && own.tagForms.some(isOwnForm) ? own : above;
}

async function isProject(folders: Folders): Promise<boolean> {
  if (existsSync(join(folders.cwd, CONFIG_FILE))) return true;
  const { files, hasOtherEcosystem } = await readDeclarations(folders, undefined);
  return files.length > 0 || hasOtherEcosystem;
}
