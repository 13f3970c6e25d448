import type { Listing } from "../../../io/read/listing.js";
import { isAtOrUnder, rootPath } from "../../../io/read/location.js";
import { readPackageJson } from "../../../io/read/package-json.js";
import type { ClaimQuery } from "../../claim-query.js";
import type { Parsers } from "../parsers.js";
import { isSetAside } from "../skipped-files.js";
import type { CodeFiles, DeclarationInFile } from "./code-files.js";
import { reachability } from "./entry-points.js";
import { pythonApi } from "./python-api.js";

/** Keeps what the project offers its users, as far as its manifest and its manual show. The config's globs overrule both. */
export async function keepOffered(
  { location, config }: ClaimQuery,
  listing: Listing,
  files: CodeFiles,
  parsers: Parsers,
  candidates: readonly DeclarationInFile[],
): Promise<readonly DeclarationInFile[]> {
  if (listing.has(rootPath(location, "galaxy.yml"))) {
    // Nobody imports a collection's Python, and a plugin that another name leads to was renamed.
    const routes = new Set(
      files
        .bytes(rootPath(location, "meta/runtime.yml"))
        ?.toString()
        .match(/(?<=\.)\w+/g),
    );
    return candidates.filter(
      ({ declaration: { kind, name } }) => kind === "option" || (kind === "plugin" && !routes.has(name)),
    );
  }
  if (config.requireAnnotations?.files || candidates.length === 0) return candidates;
  const top = rootPath(location, ".");
  const manual = candidates.some(({ file }) => /\.pyi?$/.test(file.path))
    ? [...listing.keys()].filter(
        (path) => /\.(?:rst|md)$/.test(path) && isAtOrUnder(path, top) && !isSetAside(path),
      )
    : [];
  return candidates
    .filter(reachability(files, (path) => parsers.inProject(path), (await readPackageJson(location))?.root))
    .filter(pythonApi(files, manual));
}
