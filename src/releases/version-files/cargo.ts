import type { Source } from "../../io/syntax/source.js";
import { foldersUp, sourceIn } from "./find-file.js";
import { firstString, parseToml } from "./toml.js";
import type { PackageDeclaration, VersionFileKind } from "./version-file-kind.js";

const FILE = "Cargo.toml";

async function readCrate(source: Source): Promise<PackageDeclaration> {
  const at = await parseToml(source);
  return {
    name: firstString(at("package.name")),
    version: firstString(at("package.version"), at("workspace.package.version")),
  };
}

async function readWorkspace(source: Source): Promise<PackageDeclaration> {
  return { version: firstString((await parseToml(source))("workspace.package.version")), isShared: true };
}

export const CARGO: VersionFileKind = {
  scheme: "semver",
  async find(folders) {
    const source = sourceIn(folders.cwd, FILE, folders);
    if (source === undefined) return [];
    const crate = { source, read: readCrate };
    if ((await parseToml(source))("package.version.workspace") !== true) return [crate];
    for (const folder of foldersUp(folders)) {
      const above = sourceIn(folder, FILE, folders);
      if (above && (await parseToml(above))("workspace"))
        return [crate, { source: above, read: readWorkspace }];
    }
    return [crate];
  },
};
