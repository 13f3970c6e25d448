import type { Source } from "../../io/syntax/source.js";
import { sourcesMatching } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

/** WordPress looks for a header in no more of a file than this. */
const HEADER_LENGTH = 8192;

function field({ text }: Source, name: string): string | undefined {
  const line = new RegExp(String.raw`^\uFEFF?(?:<\?php)?[ \t/*#@]*${name}:[ \t]*([^\s*?]*)`, "im");
  return line.exec(text.slice(0, HEADER_LENGTH))?.[1];
}

/** A plugin's main file is the one in its folder whose header has a plugin name. */
export const WORDPRESS: VersionFileKind = {
  find: (folders) =>
    sourcesMatching(/\.php$/, folders)
      .filter((source) => field(source, "Plugin Name") !== undefined)
      .map((source) => ({ source, read: (revision) => ({ version: field(revision, "Version") }) })),
};
