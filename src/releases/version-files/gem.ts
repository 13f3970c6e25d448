import { sourceIn, sourcesMatching } from "./find-file.js";
import type { DeclaringFile, VersionFileKind } from "./version-file-kind.js";

const stating =
  (pattern: RegExp): DeclaringFile["read"] =>
  ({ text }) => ({ version: pattern.exec(text.replace(/^[\uFEFF \t]*#.*/gm, ""))?.[1] });

const readGemspec = stating(/\.version\s*=\s*["']([^"'\n]*)["']/);
const readConstant = stating(/\b(?:VERSION|Version|STRING)\s*=\s*["']([^"'\n]*)["']/);

/** A gemspec states the version itself, or takes it from a version.rb: the one that it loads, or the one named after it. */
export const GEM: VersionFileKind = {
  scheme: "rubygems",
  async find(folders) {
    const [gemspec] = sourcesMatching(/\.gemspec$/, folders);
    if (gemspec === undefined) return [];
    if ((await readGemspec(gemspec)).version !== undefined) return [{ source: gemspec, read: readGemspec }];
    const name = gemspec.file.replace(/\.gemspec$/, "");
    const loaded = /["'](?:\.{1,2}\/)?(?:lib\/)?([\w/-]+)\/version(?:\.rb)?["']/.exec(gemspec.text)?.[1];
    const source = [loaded ?? name, name.replaceAll("-", "/"), name.replaceAll("-", "_")]
      .map((folder) => sourceIn(folders.cwd, `lib/${folder}/version.rb`, folders))
      .find(Boolean);
    return source === undefined ? [] : [{ source, read: readConstant }];
  },
};
