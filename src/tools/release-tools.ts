import { resolve } from "node:path";
import { InputError } from "../io/input-error.js";
import { pathFrom, type Folders } from "../io/read/location.js";
import { readPackageJson } from "../io/read/package-json.js";
import { foldersUp } from "../releases/version-files/find-file.js";
import { workspaceMembers } from "../releases/workspace.js";
import { CHANGESETS } from "./changesets/index.js";
import { NPM_VERSION } from "./npm-version/index.js";
import { RELEASE_IT } from "./release-it/index.js";
import { RELEASE_PLEASE } from "./release-please/index.js";
import type { ReleaseTool, ToolSetup } from "./release-tool.js";
import { OWN_SCRIPT } from "./script/index.js";
import { SEMANTIC_RELEASE } from "./semantic-release/index.js";

/** Among tools with the same evidence in one folder, the first wins. */
const RELEASE_TOOLS: readonly ReleaseTool[] = [
  RELEASE_IT,
  SEMANTIC_RELEASE,
  CHANGESETS,
  RELEASE_PLEASE,
  NPM_VERSION,
  OWN_SCRIPT,
];

export interface FoundTool {
  readonly name: string;
  /** The folder that it runs in. */
  readonly folder: string;
  /** The same object for all the packages that it releases. */
  readonly setup: ToolSetup;
  /** The package's path from that folder. */
  readonly dir: string;
}

/** Finds the tool that releases each package, and reads each folder once. `start` is the command's own folder. */
export function releaseToolFinder({ cwd: start, root }: Folders): (cwd: string) => Promise<FoundTool> {
  const membersOf = once((cwd) => workspaceMembers({ cwd, root }));
  const toolsIn = once((cwd) =>
    detectTools({ cwd, root }).catch((error: unknown) => {
      if (!(error instanceof InputError) || error.file === undefined) throw error;
      throw new InputError(error.reason, pathFrom(start, resolve(cwd, error.file)), error.line);
    }),
  );

  return async (cwd) => {
    for (const evidence of ["config", "dependency", "default"]) {
      // With no tool, a workspace is cut from its root.
      for (const folder of evidence === "default" ? [start] : foldersUp({ cwd, root })) {
        const dir = pathFrom(folder, cwd) || ".";
        for (const tool of await toolsIn(folder)) {
          if (tool.setup.evidence !== evidence) continue;
          const isMember = dir === "." || (await membersOf(folder)).includes(dir);
          if (tool.setup.covers?.(dir, isMember) ?? isMember) return { ...tool, dir };
        }
      }
    }
    throw new Error(`No release tool covers ${cwd}.`);
  };
}

async function detectTools(folders: Folders): Promise<Omit<FoundTool, "dir">[]> {
  const folder = { ...folders, packageJson: await readPackageJson(folders) };
  const found = [];
  for (const tool of RELEASE_TOOLS) {
    const setup = await tool.detect(folder);
    if (setup !== undefined) found.push({ name: tool.name, folder: folders.cwd, setup });
  }
  return found;
}

function once<Value>(read: (folder: string) => Value): (folder: string) => Value {
  const known = new Map<string, Value>();
  return (folder) => {
    const value = known.get(folder) ?? read(folder);
    known.set(folder, value);
    return value;
  };
}
