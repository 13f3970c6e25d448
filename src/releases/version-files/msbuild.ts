import type { Source } from "../../io/syntax/source.js";
import { foldersUp, sourceIn, sourcesMatching } from "./find-file.js";
import type { DeclaringFile, VersionFileKind } from "./version-file-kind.js";
import { elementsOf, parseXmlRoot } from "./xml.js";

/** A .NET project states its version, or inherits that of the nearest Directory.Build.props. */
export const MSBUILD: VersionFileKind = {
  async find(folders) {
    // Visual Studio saved some of these as UTF-16, and those state no version.
    const projects = sourcesMatching(/\.(?:cs|fs|vb)proj$/, folders).filter(
      ({ text }) => !text.includes("\0"),
    );
    const own: DeclaringFile[] = [];
    for (const source of projects)
      if ((await versionIn(source)) !== undefined)
        own.push({ source, read: async (revision) => ({ version: await versionIn(revision) }) });
    if (own.length > 0) return own;
    const source = (projects.length > 0 ? foldersUp(folders) : [folders.cwd])
      .map((folder) => sourceIn(folder, "Directory.Build.props", folders))
      .find(Boolean);
    if (source === undefined) return [];
    const isShared = source.file.startsWith("../");
    return [{ source, read: async (revision) => ({ version: await versionIn(revision), isShared }) }];
  },
};

async function versionIn(source: Source): Promise<string | undefined> {
  const properties = new Map<string, string>();
  const groups = elementsOf(await parseXmlRoot(source)).filter(
    ({ name, attributes }) => name === "PropertyGroup" && attributes.Condition === undefined,
  );
  for (const { name: written, attributes, text } of groups.flatMap(elementsOf)) {
    // MSBuild ignores the case of a property's name.
    const name = written.toLowerCase();
    // The one condition that needs no build to decide gives a property its default.
    const isDefault = attributes.Condition?.replace(/\s/g, "").toLowerCase() === `'$(${name})'==''`;
    if (attributes.Condition !== undefined && (!isDefault || properties.has(name))) continue;
    const value = text
      .trim()
      .replace(
        /\$\((\w+)\)/g,
        (reference, other: string) => properties.get(other.toLowerCase()) ?? reference,
      );
    properties.set(name, value.slice(0, LONGEST_VALUE));
  }
  const [prefix, suffix] = [properties.get("versionprefix"), properties.get("versionsuffix")];
  return (
    properties.get("packageversion") ??
    properties.get("version") ??
    (prefix && suffix ? `${prefix}-${suffix}` : prefix)
  );
}

/** Longer than any version. Properties that repeat each other would otherwise double at each step. */
const LONGEST_VALUE = 300;
