import type { Mismatch } from "../../gate/admission.js";
import type { Requirement } from "../../gate/requirement.js";
import type { Source } from "../../io/syntax/source.js";
import type { ValueSpan } from "../../io/syntax/value-span.js";
import type { TableFloor } from "../floors/model.js";
import type { ProblemBase } from "../problem.js";

/** A place where a bundle uses a feature. */
export interface Use {
  readonly floor: string;
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

export type UsedFloor = TableFloor & { readonly use: Use };

/** A manifest's requirement, as it is written. */
export interface Declared {
  readonly text: string;
  readonly at: ValueSpan;
  /** Absent when the text is not a range. */
  readonly requirement: Requirement | undefined;
}

export interface Manifest {
  readonly source: Source;
  readonly key: string;
  /** Absent when the manifest asks nothing of the engine. */
  readonly declared: Declared | undefined;
  /** The first use of each floor in the bundle's sources. */
  readonly uses: readonly Use[];
  /** Manifests in folders below this one that the config does not name. */
  readonly uncheckedBundles: readonly string[];
  readonly unreadable: readonly { readonly file: string; readonly line: number; readonly reason: string }[];
  /** Present where a package manager installs by the requirement. */
  readonly dependency?: Dependency | undefined;
  /** No config names it: it is a bundle only because it depends on the engine. */
  readonly isInferred?: boolean | undefined;
  /** Present where the table is an installed engine's. */
  readonly thirdParty?: Pick<Dependency, "engineVersion"> | undefined;
}

/** What a range in a package.json is judged by. */
export interface Dependency {
  /** The engine's package name, where it has one. */
  readonly engine?: string | undefined;
  /** The engine's newest version on this branch. Absent for a table that comes with none. */
  readonly engineVersion: string | undefined;
  /** The version in the engine's package.json where that is not its real one, such as `0.0.0-development`. */
  readonly standIn?: string | undefined;
  /** The package that has the range, where it is in the engine's workspace. */
  readonly sibling?: Sibling;
  /** The version that this package is being released as, where it may have to wait for a floor. */
  readonly release?: string | undefined;
}

export interface Sibling {
  readonly name: string;
  /** An absolute path. */
  readonly folder: string;
  readonly isPrivate: boolean;
}

/** Another package of the workspace, whose table is only read, and this package's ranges for it. */
export interface Engine {
  readonly floors: readonly TableFloor[];
  readonly manifests: readonly Manifest[];
}

interface DependencyFacts {
  readonly key: string;
  readonly dependency: Dependency;
}

export type RequirementProblem = ProblemBase &
  (
    | { readonly kind: "unreadable-source"; readonly reason: string }
    | { readonly kind: "invalid-requirement"; readonly key: string }
    | { readonly kind: "floor-missing"; readonly key: string; readonly use: Use }
    | {
        readonly kind: "floor-too-low";
        readonly key: string;
        readonly use: Use;
        /** The lowest version in the range that lacks the feature. */
        readonly lacking: string;
        readonly backports: readonly string[];
        readonly canMove: boolean;
      }
    | {
        readonly kind: "not-admitted";
        readonly key: string;
        readonly written: string;
        readonly build: string;
        readonly mismatch: Mismatch;
        readonly asksForNext: boolean;
        /** On a line that has the bundle's features by backports, a requirement that is true. */
        readonly suggestion: string | undefined;
        readonly isDependency: boolean;
      }
    | (DependencyFacts & { readonly kind: "floor-unreleased"; readonly use: Use })
    | (DependencyFacts & { readonly kind: "next-in-dependency" })
    | (DependencyFacts & { readonly kind: "range-unknown"; readonly use: Use; readonly written: string })
    | (DependencyFacts & {
        readonly kind: "range-too-low";
        readonly use: Use;
        readonly written: string;
        readonly lacking: string;
        readonly followsEngine: boolean;
        readonly canMove: boolean;
      })
    | {
        readonly kind: "floor-removed";
        readonly use: Use;
        readonly removed: string;
        /** The requirement that could end below the removal. Only a third party's can. */
        readonly key: string | undefined;
      }
    | {
        readonly kind: "floor-deprecated";
        readonly use: Use;
        readonly deprecated: string;
        readonly removed: string | undefined;
        readonly removeBy: string | undefined;
      }
    | { readonly kind: "admission-unknown"; readonly build: string | undefined }
  );
