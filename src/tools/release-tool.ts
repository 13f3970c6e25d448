import type { Folders } from "../io/read/location.js";
import type { PackageJson } from "../io/read/package-json.js";
import type { Edit } from "../io/write/edit.js";
import type { FileWrite } from "../io/write/write-files.js";
import type { ProjectReleases } from "../releases/project-releases.js";
import type { CommitProblem } from "../rule/release-commit.js";
import type { Branch } from "./shared/branch.js";
import type { Omission } from "./shared/omission.js";
import type { PackageManager } from "./shared/package-manager.js";

/** A folder in which a release tool may run. */
export interface ToolFolder extends Folders {
  readonly packageJson: PackageJson | undefined;
}

export interface ReleaseTool {
  readonly name: string;
  /** Returns undefined where the folder shows no sign of this tool. Never runs a config. */
  detect(folder: ToolFolder): Promise<ToolSetup | undefined>;
}

/** A release tool as one folder sets it up. A package is named by `dir`, its path from that folder, which is ".". */
export interface ToolSetup {
  /** What shows that the tool is in use. */
  readonly evidence: "config" | "dependency" | "default";
  /** Whether it releases that package. By default it releases its folder and its workspace's members. */
  covers?(dir: string, isMember: boolean): boolean;
  /** What the config says about a package's releases. */
  settings?(dir: string, packageName: string | undefined): ToolSettings;
  wire(packages: readonly WiredPackage[], manager: PackageManager): Wiring | Promise<Wiring>;
  foresee(query: ForecastQuery): Promise<Forecast>;
}

export interface ToolSettings {
  /** From the package's folder. */
  readonly changelog?: string | undefined;
  /** Such as `core@{version}`. */
  readonly tag?: string | undefined;
}

export interface WiredPackage {
  readonly dir: string;
  /** From the tool's folder. */
  readonly table: string;
  readonly hasVersionFile: boolean;
}

/** What makes a release tool run the cut. */
export interface Wiring {
  readonly edits?: readonly Edit[];
  readonly newFile?: Pick<FileWrite, "file" | "after">;
  /** What is left for a person, with the exact lines. */
  readonly byHand?: string | undefined;
}

export interface Shipped {
  readonly version: string;
  readonly commit: string;
}

export interface ForecastQuery {
  /** The package's own folder. */
  readonly location: Folders;
  readonly dir: string;
  readonly releases: ProjectReleases;
  /** The releases in the history of the coming one, lowest first. */
  readonly shipped: readonly Shipped[];
  readonly branch: Branch;
}

/** A package's coming release, as its tool would make it. */
export interface Forecast {
  /** Absent when the tool would release nothing. */
  readonly version: string | undefined;
  /** Markdown. Returns undefined where the notes are the changelog's section. */
  notes(version: string): Promise<string | undefined>;
  /** Why rendered notes lack these keywords. `origin` is the commit that added the floor. */
  omission(keywords: readonly string[], origin: string | undefined): Promise<Omission>;
  /** The rewrites that the release commit would leave out. Takes one edit a file. */
  missedByCommit?(edits: readonly Edit[]): CommitProblem[];
  /** Where the real release may differ. */
  readonly notices?: readonly string[];
}
