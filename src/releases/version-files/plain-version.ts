import { sourcesMatching } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

/** A file that contains nothing but the version. release-please's "simple" strategy calls it version.txt. */
export const PLAIN_VERSION: VersionFileKind = {
  find(folders) {
    const sources = sourcesMatching(/^(?:VERSION|VERSION\.txt|version\.txt)$/, folders);
    return sources.map((source) => ({
      source,
      read: ({ text }) => ({ version: text.trim(), isGeneric: true }),
    }));
  },
};
