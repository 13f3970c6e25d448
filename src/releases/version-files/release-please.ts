import { basename } from "node:path";
import { pathFrom } from "../../io/read/location.js";
import { loadParser } from "../../io/syntax/parse.js";
import type { Source } from "../../io/syntax/source.js";
import { child, stringOf, type Node } from "../../io/syntax/tree.js";
import { foldersUp, sourceIn } from "./find-file.js";
import { releasePleaseFiles } from "./release-please-files.js";
import type { PackageDeclaration, DeclaringFile, VersionFileKind } from "./version-file-kind.js";

/** The last text of each file and its tree: every package of a workspace reads the same two. */
const lastParsed = new Map<string, { readonly text: string; readonly root: Node | undefined }>();

async function parse(source: Source | undefined): Promise<Node | undefined> {
  if (source === undefined) return undefined;
  const parseJson = await loadParser("json");
  const name = basename(source.path);
  if (lastParsed.get(name)?.text !== source.text)
    lastParsed.set(name, { text: source.text, root: parseJson(source)[0] });
  return lastParsed.get(name)?.root;
}

/** The manifest has one version for each package, by its folder. The config beside it names the tags' component. */
export const RELEASE_PLEASE: VersionFileKind = {
  async find(folders) {
    const found: DeclaringFile[] = [];
    for (const folder of foldersUp(folders)) {
      const files = await releasePleaseFiles(folder, folders);
      const source = sourceIn(folder, files.manifest, folders);
      const key = pathFrom(folder, folders.cwd) || ".";
      async function read(manifest: Source): Promise<PackageDeclaration> {
        const settings = child(child(await parse(sourceIn(folder, files.config, folders)), "packages"), key);
        return {
          name: stringOf(child(settings, "component") ?? child(settings, "package-name")),
          version: stringOf(child(await parse(manifest), key)),
          isGeneric: true,
        };
      }
      if (source !== undefined) found.push({ source, read });
    }
    return found;
  },
};
