import { posix } from "node:path";
import type { Folders } from "../../io/read/location.js";
import { findActionStep, type ActionStep } from "../../io/read/workflows.js";
import { ACTION, filesNamedBy } from "../../releases/version-files/release-please-files.js";
import { fieldsOf, stringAt, valueAt } from "../shared/config-data.js";
import { firstSource, readToolConfig, type ToolConfig } from "../shared/tool-config.js";

export interface ReleasePleaseConfig {
  readonly action: ActionStep | undefined;
  /** Absent where the action's inputs, or the GitHub App's file, are the whole config. */
  readonly file: ToolConfig | undefined;
  /** Each package's options by its folder, with the top-level ones as defaults. */
  readonly packages: ReadonlyMap<string, unknown>;
  /** The manifest: each package's last version, by its folder. */
  readonly released: unknown;
}

export async function findConfig(folder: Folders): Promise<ReleasePleaseConfig | undefined> {
  const read = async (name: string): Promise<ToolConfig | undefined> => {
    const source = firstSource(folder, [name]);
    return source && readToolConfig(source);
  };
  const action = await findActionStep(folder, ACTION);
  const inputs = action?.inputs;
  const app = await read(".github/release-please.yml");
  // With a release type among its inputs, the action reads no config file.
  const isSimple = stringAt(inputs, "release-type") !== undefined;
  const file = isSimple ? undefined : await read(filesNamedBy(inputs).config);
  const manifest = isSimple ? undefined : await read(filesNamedBy(inputs).manifest);
  if (!(action ?? app ?? file ?? manifest)) return undefined;

  const listed = fieldsOf(valueAt(file?.data, "packages"));
  const single = {
    "include-component-in-tag": false,
    "release-type": valueAt(app?.data, "releaseType"),
    ...inputs,
  };
  const packages = Object.entries(file ? listed : { [stringAt(inputs, "path") ?? "."]: single }).map(
    ([dir, options]) => [posix.join(dir, "."), { ...fieldsOf(file?.data), ...fieldsOf(options) }] as const,
  );
  return { action, file, packages: new Map(packages), released: manifest?.data };
}
