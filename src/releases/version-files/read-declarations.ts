import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../io/config/read-config.js";
import { InputError } from "../../io/input-error.js";
import type { Folders } from "../../io/read/location.js";
import type { SchemeName } from "../../versions/choose-versioning.js";
import { partsOf, type Parts } from "../../versions/parts.js";
import { CARGO } from "./cargo.js";
import { COMPOSER } from "./composer.js";
import { GALAXY } from "./galaxy.js";
import { GEM } from "./gem.js";
import { GRADLE_PROPERTIES } from "./gradle-properties.js";
import { ecosystemsIn } from "./manifests.js";
import { MIX } from "./mix.js";
import { MSBUILD } from "./msbuild.js";
import { PACKAGE_JSON } from "./package-json.js";
import { PLAIN_VERSION } from "./plain-version.js";
import { POM } from "./pom.js";
import { PYPROJECT } from "./pyproject.js";
import { RELEASE_PLEASE } from "./release-please.js";
import type { PackageDeclaration, DeclaringFile, VersionFileKind } from "./version-file-kind.js";
import { WORDPRESS } from "./wordpress.js";

/** Of files that state the same version, the first is used. */
const KINDS: readonly VersionFileKind[] = [
  PACKAGE_JSON,
  CARGO,
  PYPROJECT,
  POM,
  GRADLE_PROPERTIES,
  GEM,
  MIX,
  GALAXY,
  WORDPRESS,
  COMPOSER,
  MSBUILD,
  PLAIN_VERSION,
  RELEASE_PLEASE,
];

export interface DeclaredFile extends DeclaringFile, PackageDeclaration {
  readonly scheme: SchemeName | undefined;
  /** Absent where the file states no version. */
  readonly stated: Parts | undefined;
}

/** What the files in a project's folder say about it, before anything is known of its releases. */
export interface Declarations {
  readonly files: readonly DeclaredFile[];
  readonly configured: DeclaredFile | undefined;
  /** The likeliest first. */
  readonly names: readonly string[];
  /** The folder is also a project of an ecosystem other than npm. */
  readonly hasOtherEcosystem: boolean;
  /** The scheme of that ecosystem, or else npm's. */
  readonly scheme: SchemeName | undefined;
  readonly isGoModule: boolean;
  /** The majors of a Go module that are modules of their own, in folders such as `v2`. */
  readonly goMajors: readonly string[];
}

/** `0.0.0-development` and `1.2.999999-SNAPSHOT` are what tools leave in a file when the tags give the version. */
export function statedVersion({ version = "" }: PackageDeclaration): Parts | undefined {
  const parts = partsOf(version);
  const isFiller = /^9{3,}\b|\b9{4,}-SNAPSHOT$/.test(version);
  return parts === undefined || parts.rank.length === 0 || isFiller ? undefined : parts;
}

/** The versions that may be the project's. A private package.json beside another ecosystem's files is for tooling. */
export function statedVersions({ configured, files, hasOtherEcosystem }: Declarations): Parts[] {
  const own = configured ? [configured] : files.filter(({ isPrivate }) => !(isPrivate && hasOtherEcosystem));
  return own.flatMap(({ stated }) => stated ?? []);
}

export async function readDeclarations(
  folders: Folders,
  setting: Config["versionFile"],
): Promise<Declarations> {
  const read = await Promise.all(
    KINDS.map((kind) =>
      readKind(kind, folders).catch((error: unknown) => {
        // With the version file named in the config, the others only offer names.
        if (setting !== undefined && error instanceof InputError) return [];
        throw error;
      }),
    ),
  );
  const files = read.flat();
  const entries = readdirSync(folders.cwd);
  const isNpm = ({ source }: DeclaredFile): boolean => source.file === "package.json";
  // A pyproject.toml with no name only configures linters.
  const others = files.filter((file) => !isNpm(file) && !file.isGeneric && (file.name ?? file.stated));
  const builds = ecosystemsIn(entries);
  const mayBeTooling = (file: DeclaredFile): number =>
    Number(isNpm(file) && (file.isPrivate || !file.stated));
  const names = (
    others.length > 0 ? files.toSorted((a, b) => mayBeTooling(a) - mayBeTooling(b)) : files
  ).flatMap(({ name }) => name ?? []);
  const gems = entries.flatMap((entry) => /^(.+)\.gemspec$/.exec(entry)?.[1] ?? []);
  return {
    files,
    configured: setting && (await readConfigured(folders, setting)),
    names: gems.length === 1 ? [...names, ...gems] : names,
    hasOtherEcosystem: others.length + builds.length > 0,
    scheme:
      others.length + builds.length > 0
        ? (others[0]?.scheme ?? builds[0]?.scheme)
        : files.find(isNpm)?.scheme,
    isGoModule: entries.includes("go.mod"),
    goMajors: entries.flatMap((entry) =>
      /^v\d+$/.test(entry) && existsSync(join(folders.cwd, entry, "go.mod")) ? entry.slice(1) : [],
    ),
  };
}

async function readKind(kind: VersionFileKind, folders: Folders): Promise<DeclaredFile[]> {
  return Promise.all((await kind.find(folders)).map((file) => declared(file, kind.scheme)));
}

async function declared(file: DeclaringFile, scheme: SchemeName | undefined): Promise<DeclaredFile> {
  const declaration = await file.read(file.source);
  return { ...file, ...declaration, scheme, stated: statedVersion(declaration) };
}

async function readConfigured(
  folders: Folders,
  setting: NonNullable<Config["versionFile"]>,
): Promise<DeclaredFile> {
  const { findConfigured } = await import("./configured.js");
  const file = await declared(await findConfigured(folders, setting, KINDS), undefined);
  if (partsOf(file.version ?? "") !== undefined) return file;
  if (setting.pattern === undefined)
    throw setting.error(
      `no version was found in ${setting.file}. Add a "pattern" whose first group is the version.`,
    );
  const found =
    file.version === undefined
      ? "nothing"
      : `${JSON.stringify(file.version.slice(0, 60))}, which is no version,`;
  throw setting.error(`"pattern" matches ${found} in ${setting.file}.`);
}
