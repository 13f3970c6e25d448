import { dirname, posix } from "node:path";
import { LIMITS } from "../../io/limits.js";
import { isAtOrUnder, isInside, type Folders } from "../../io/read/location.js";
import { readSourceIfThere } from "../../io/read/read-file.js";
import type { Source } from "../../io/syntax/source.js";
import { parseToml } from "./toml.js";

const DEPENDENCIES = ["dependencies", "dev-dependencies", "build-dependencies"];

const fieldsOf = (table: unknown): Record<string, unknown> => Object(table) as Record<string, unknown>;

/** The globs of a Cargo workspace's crates: those that it lists, and every crate inside it that one depends on by path. */
export async function cargoMembers(source: Source, folders: Folders): Promise<string[]> {
  const rootValue = await parseToml(source);
  if (rootValue("workspace") === undefined) return [];
  const list = (key: string): string[] =>
    [rootValue(`workspace.${key}`)]
      .flat()
      .flatMap((glob) => (typeof glob === "string" ? posix.join(glob, ".") : []));
  const [members, excluded] = [list("members"), list("exclude")];
  const globs = [...members, ...excluded.map((folder) => `!${folder}`)];
  const { glob, escapePath } = await import("tinyglobby");
  const listed = await glob(
    globs.map((folder) => `${folder}/Cargo.toml`),
    { cwd: folders.cwd, expandDirectories: false },
  );

  const crates = new Set([".", ...listed.map((file) => dirname(file))]);
  const known = crates.size;
  for (const crate of crates) {
    const manifest = readSourceIfThere(folders, `${crate}/Cargo.toml`, LIMITS.parsedBytes);
    if (manifest === undefined) continue;
    const valueAt = await parseToml(manifest);
    const targets = Object.values(fieldsOf(valueAt("target")));
    const tables = DEPENDENCIES.flatMap((key) => [
      valueAt(key),
      ...targets.map((target) => fieldsOf(target)[key]),
    ]);
    for (const [name, dependency] of tables.flatMap((table) => Object.entries(fieldsOf(table)))) {
      const isInherited = fieldsOf(dependency).workspace === true;
      const { path } = fieldsOf(
        isInherited ? fieldsOf(rootValue("workspace.dependencies"))[name] : dependency,
      );
      if (typeof path !== "string") continue;
      const folder = posix.join(isInherited ? "." : crate, path, ".");
      if (!posix.isAbsolute(path) && isInside(folder) && !excluded.some((out) => isAtOrUnder(folder, out)))
        crates.add(folder);
    }
  }
  return [...globs, ...[...crates].slice(known).map((folder) => escapePath(folder))];
}
