import { named } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

/** A file that contains nothing but the version. release-please's "simple" strategy calls it version.txt. */
export const PLAIN_VERSION: VersionFileKind = {
  find: (folders) =>
    ["VERSION", "VERSION.txt", "version.txt"].flatMap((name) =>
      named(name, ({ text }) => ({ version: text.trim() }))(folders),
    ),
};
