import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { resolve } from "import-meta-resolve";

/** The URL of a package as `from` would import it. Returns undefined where it is not installed. */
export function resolveFrom(from: string, specifier: string): string | undefined {
  try {
    return resolve(specifier, from);
  } catch {
    return undefined;
  }
}

export function projectUrl(folder: string): string {
  return pathToFileURL(join(folder, "package.json")).href;
}
