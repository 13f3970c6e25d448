import type { PackageJson } from "../io/read/package-json.js";
import type { Edit } from "../io/write/edit.js";
import type { FileWrite } from "../io/write/write-files.js";
import type { ReleaseTool } from "./release-tool.js";

export interface WiringSite {
  readonly tool: ReleaseTool;
  readonly packageJson: PackageJson | undefined;
  readonly table: string;
  /** The project's folder, from the top of the repository. */
  readonly folder: string;
}

/** How a release tool comes to run the cut. */
export interface Wiring {
  readonly edits?: readonly Edit[];
  readonly newFile?: Pick<FileWrite, "file" | "after">;
  /** What is left for a person, with the exact lines. */
  readonly byHand?: string | undefined;
}
