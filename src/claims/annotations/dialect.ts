import { basename } from "node:path";
import type { Config } from "../../io/config/read-config.js";
import { selectFiles, type Listing } from "../../io/read/listing.js";
import type { Folders } from "../../io/read/location.js";
import { tokensOf } from "./parse/token.js";
import type { Vocabulary } from "./parse/value.js";
import { configuredStyle } from "./styles/configured.js";
import { BUILT_IN_STYLES } from "./styles/index.js";
import type { Style } from "./styles/style.js";

/** How one project writes its annotations. */
export interface Dialect {
  readonly vocabulary: Vocabulary;
  readonly hasPlaceholders: boolean;
  /** The files that the config gives a style of its own. */
  readonly styledFiles: ReadonlySet<string>;
  /** The styles that a file may have. */
  stylesFor(path: string): readonly Style[];
}

export function dialectOf(
  folders: Folders,
  config: Config,
  listing: Listing,
  packageName: string | undefined,
): Dialect {
  const configured = (config.annotations?.styles ?? []).map((entry) => ({
    style: configuredStyle(entry.pattern, entry.role ?? "added"),
    statesRole: entry.role !== undefined,
    files: new Set(selectFiles(folders, listing, entry)),
  }));
  const name = (packageName ?? basename(folders.cwd)).toLowerCase();
  return {
    vocabulary: {
      productNames: [name, name.slice(name.lastIndexOf("/") + 1)],
      tokens: config.placeholders.flatMap(({ token, pattern }) => tokensOf(token ?? pattern.source)),
    },
    hasPlaceholders: config.placeholders.length > 0,
    styledFiles: new Set(configured.flatMap(({ files }) => [...files])),
    stylesFor(path) {
      const styles = BUILT_IN_STYLES.filter(({ files }) => files?.test(path) ?? true);
      for (const { style, statesRole, files } of configured) {
        // A file that has since moved or gone may be where an annotation came from.
        if (!files.has(path) && listing.has(path)) continue;
        // The first style to find an annotation gives its role.
        if (statesRole) styles.unshift(style);
        else styles.push(style);
      }
      return styles;
    },
  };
}
