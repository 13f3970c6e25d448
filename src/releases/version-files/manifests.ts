import type { SchemeName } from "../../versions/choose-versioning.js";

/** A file that makes its folder a package of some ecosystem. */
interface ManifestKind {
  readonly name: RegExp;
  readonly scheme?: SchemeName;
  /** It is also used for settings alone, so it counts only where its reader finds a name or a version. */
  readonly mayBeSettings?: boolean;
}

/** The one list of them. Where a folder has several, the first gives the scheme. */
const MANIFESTS: readonly ManifestKind[] = [
  { name: /^package\.json$/, scheme: "semver", mayBeSettings: true },
  { name: /^Cargo\.toml$/, scheme: "semver", mayBeSettings: true },
  { name: /^pyproject\.toml$/, scheme: "pep440", mayBeSettings: true },
  { name: /^(?:pom\.xml|gradle\.properties)$/, scheme: "maven", mayBeSettings: true },
  { name: /^setup\.(?:py|cfg)$/, scheme: "pep440" },
  { name: /\.gemspec$/, scheme: "rubygems" },
  { name: /^build\.(?:gradle(?:\.kts)?|sbt)$/, scheme: "maven" },
  { name: /^(?:go\.mod|mix\.exs|composer\.json|galaxy\.yml|pubspec\.yaml|Chart\.yaml)$|\.(?:cs|fs|vb)proj$/ },
  { name: /^(?:CMakeLists\.txt|configure\.ac|meson\.build)$/ },
];

/** A build has one of these in each folder of its sources. */
const IN_EVERY_FOLDER = /^(?:CMakeLists\.txt|meson\.build)$/;

/** Whether a file of this name makes a folder below the top a package of its own. */
export function isManifest(fileName: string): boolean {
  return !IN_EVERY_FOLDER.test(fileName) && MANIFESTS.some(({ name }) => name.test(fileName));
}

/** The manifests among a folder's files whose names alone show an ecosystem. */
export function ecosystemsIn(fileNames: readonly string[]): ManifestKind[] {
  return MANIFESTS.filter(
    ({ name, mayBeSettings }) => !mayBeSettings && fileNames.some((file) => name.test(file)),
  );
}
