import type { Folders } from "../../io/read/location.js";
import type { Source } from "../../io/syntax/source.js";
import type { SchemeName } from "../../versions/choose-versioning.js";

/** What one file says about the project. */
export interface PackageDeclaration {
  /** What the project may be called in a tag or a heading. */
  readonly name?: string | undefined;
  /** As written, and not yet known to be a version. */
  readonly version?: string | undefined;
  /** The package is never published, so the file may be there only for tooling. */
  readonly isPrivate?: boolean;
  /** The file belongs to no ecosystem, so it does not show that a package.json is there for tooling. */
  readonly isGeneric?: boolean;
  /** The version is the one of the whole workspace. */
  readonly isShared?: boolean;
}

/** A file of the project, and how to read any revision of it. */
export interface DeclaringFile {
  readonly source: Source;
  read(source: Source): PackageDeclaration | Promise<PackageDeclaration>;
}

export interface VersionFileKind {
  /** The scheme of the package manager that reads this file. */
  readonly scheme?: SchemeName;
  /** The files of this kind that speak for the project in `folders.cwd`. */
  find(folders: Folders): DeclaringFile[] | Promise<DeclaringFile[]>;
}
