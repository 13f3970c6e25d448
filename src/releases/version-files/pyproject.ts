import { named } from "./find-file.js";
import { firstString, parseToml } from "./toml.js";
import type { VersionFileKind } from "./version-file-kind.js";

export const PYPROJECT: VersionFileKind = {
  find: named("pyproject.toml", async (source) => {
    const at = await parseToml(source);
    return {
      name: firstString(at("project.name"), at("tool.poetry.name")),
      version: firstString(at("project.version"), at("tool.poetry.version")),
    };
  }),
  scheme: "pep440",
};
