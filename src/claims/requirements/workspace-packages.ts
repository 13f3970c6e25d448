import { dirname, join } from "node:path";
import { LIMITS } from "../../io/limits.js";
import { pathFrom, type Location } from "../../io/read/location.js";
import { parsePackageJson, type PackageJson } from "../../io/read/package-json.js";
import { readSourceIfThere } from "../../io/read/read-file.js";
import { child, stringOf } from "../../io/syntax/tree.js";
import { workspaceMembers } from "../../releases/workspace.js";
import { installedName } from "../../rule/requirements/dependency-range.js";

/** The fields whose ranges are published, and choose what a user installs. */
const FIELDS = ["dependencies", "peerDependencies"];

export interface WorkspacePackage extends PackageJson {
  /** An absolute path. */
  readonly folder: string;
  /** Each package that it depends on, with the dotted key of the range. */
  readonly dependencies: readonly { readonly name: string; readonly key: string }[];
}

export interface Workspace {
  /** An absolute path. */
  readonly root: string;
  /** Those with a package.json, the root among them. */
  readonly packages: readonly WorkspacePackage[];
}

/** The packages of one command share a git handle, and so read each folder's list once. */
const members = new WeakMap<Location["git"], Map<string, Promise<string[]>>>();
const workspaces = new WeakMap<Promise<string[]>, Promise<Workspace>>();

function membersOf({ root, git }: Location, cwd: string): Promise<string[]> {
  const known = members.get(git) ?? new Map<string, Promise<string[]>>();
  const list = known.get(cwd) ?? workspaceMembers({ cwd, root });
  members.set(git, known.set(cwd, list));
  return list;
}

/** The nearest workspace that lists this folder, or else the one whose root it is. */
export async function findWorkspace(location: Location): Promise<Workspace | undefined> {
  const { cwd, root } = location;
  for (let folder = cwd; folder !== root && folder !== dirname(folder);) {
    folder = dirname(folder);
    if ((await membersOf(location, folder)).includes(pathFrom(folder, cwd)))
      return readWorkspace(location, folder);
  }
  return (await membersOf(location, cwd)).length > 0 ? readWorkspace(location, cwd) : undefined;
}

export function packageAt(workspace: Workspace | undefined, folder: string): WorkspacePackage | undefined {
  return workspace?.packages.find((each) => each.folder === folder);
}

/** The packages that depend on the one in this folder. */
export function dependentsOf(workspace: Workspace | undefined, folder: string): WorkspacePackage[] {
  const own = packageAt(workspace, folder);
  return (workspace?.packages ?? []).filter(
    (other) => other !== own && other.dependencies.some(({ name }) => name === own?.name),
  );
}

function readWorkspace(location: Location, root: string): Promise<Workspace> {
  const list = membersOf(location, root);
  const workspace = workspaces.get(list) ?? list.then((dirs) => readPackages(location, root, dirs));
  workspaces.set(list, workspace);
  return workspace;
}

async function readPackages(location: Location, root: string, dirs: readonly string[]): Promise<Workspace> {
  const packages: WorkspacePackage[] = [];
  for (const folder of [root, ...dirs.map((dir) => join(root, dir))]) {
    const source = readSourceIfThere(location, join(folder, "package.json"), LIMITS.parsedBytes);
    if (source === undefined) continue;
    const packageJson = await parsePackageJson(source);
    const dependencies = FIELDS.flatMap((field) => {
      const ranges = child(packageJson.root, field);
      return (ranges?.kind === "map" ? ranges.entries : []).flatMap(({ key, value }) => {
        const text = stringOf(value);
        return key === undefined || text === undefined
          ? []
          : { name: installedName(key, text), key: `${field}.${key}` };
      });
    });
    packages.push({ ...packageJson, folder, dependencies });
  }
  return { root, packages };
}
