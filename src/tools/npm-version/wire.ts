import type { PackageJson } from "../../io/read/package-json.js";
import type { Wiring } from "../release-tool.js";
import { addScripts, APPLY, replaceScript, runsCut, scriptsOf } from "../shared/package-scripts.js";
import { chainLast, shellCommands } from "../shared/shell-script.js";

const JUDGE = `${APPLY} --dry-run`;
const STAMP = `${APPLY} && git add --update`;

export function wireNpmVersion(packageJson: PackageJson): Wiring {
  const scripts = scriptsOf(packageJson);
  const [preversion, version] = ["preversion", "version"].map((wanted) =>
    scripts.find(({ name }) => name === wanted),
  );
  if (version && shellCommands(version.text).some(runsCut)) return {};
  // A version script may write the notes, and then there is nothing to judge before it.
  if (version) return { edits: [replaceScript(packageJson, version, chainLast(version.text, STAMP))] };
  if (!preversion) return { edits: [addScripts(packageJson, { preversion: JUDGE, version: STAMP })] };
  const judges = shellCommands(preversion.text).some(runsCut);
  return {
    edits: [
      ...(judges ? [] : [replaceScript(packageJson, preversion, chainLast(preversion.text, JUDGE))]),
      addScripts(packageJson, { version: STAMP }),
    ],
  };
}
