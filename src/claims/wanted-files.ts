import type { PlaceholderRule } from "../io/config/placeholder-rule.js";
import type { Config } from "../io/config/read-config.js";
import { selectFiles, type Listing } from "../io/read/listing.js";
import { rootPath, type Folders } from "../io/read/location.js";
import { isStagingFile } from "../io/write/staging-name.js";

/** What to look for in a file. Files share these, since there may be very many files. */
export interface Wanted {
  readonly mirrors: boolean;
  readonly rules: readonly PlaceholderRule[];
}

export type TextConfig = Pick<Config, "placeholders"> & Partial<Pick<Config, "mirrors">>;

const NOTHING: Wanted = { mirrors: false, rules: [] };

/** The files to search, by their paths from the root. `mirrorFiles` are those that the table's rows name. */
export function wantedFiles(
  folders: Folders,
  config: TextConfig,
  listing: Listing,
  mirrorFiles: readonly string[],
): Map<string, Wanted> {
  const files = new Map<string, Wanted>();
  function want(paths: readonly string[], extend: (wanted: Wanted) => Wanted): void {
    const extended = new Map<Wanted, Wanted>();
    for (const path of paths) {
      if (isStagingFile(path)) continue;
      const before = files.get(path) ?? NOTHING;
      const after = extended.get(before) ?? extend(before);
      extended.set(before, after);
      files.set(path, after);
    }
  }

  const withMirrors = (wanted: Wanted): Wanted => ({ ...wanted, mirrors: true });
  if (config.mirrors) want(selectFiles(folders, listing, config.mirrors), withMirrors);
  want(
    mirrorFiles.map((file) => rootPath(folders, file)),
    withMirrors,
  );
  for (const rule of config.placeholders)
    want(selectFiles(folders, listing, rule), (wanted) => ({ ...wanted, rules: [...wanted.rules, rule] }));
  return files;
}
