import type { Folders, Location } from "../../io/read/location.js";
import { findActionStep } from "../../io/read/workflows.js";

export const ACTION = "/release-please-action";

/** From the folder that release-please runs in. */
export interface ReleasePleaseFiles {
  readonly config: string;
  readonly manifest: string;
}

export function filesNamedBy(inputs: Readonly<Record<string, unknown>> = {}): ReleasePleaseFiles {
  const input = (name: string): string | undefined => {
    const value = inputs[name];
    return typeof value === "string" && value !== "" ? value : undefined;
  };
  return {
    config: input("config-file") ?? "release-please-config.json",
    manifest: input("manifest-file") ?? ".release-please-manifest.json",
  };
}

/** The packages of a workspace share one git handle, and so one look at the workflows. */
const atTop = new WeakMap<object, Promise<ReleasePleaseFiles>>();

/** Where release-please keeps its files, if it runs in `folder`. A workflow may name other places than the usual. */
export async function releasePleaseFiles(
  folder: string,
  folders: Folders & Partial<Location>,
): Promise<ReleasePleaseFiles> {
  const { root, git = folders } = folders;
  if (folder !== root) return filesNamedBy();
  const files =
    atTop.get(git) ??
    findActionStep({ cwd: root, root }, ACTION, /(?:config|manifest)-file/).then((step) =>
      filesNamedBy(step?.inputs),
    );
  atTop.set(git, files);
  return files;
}
