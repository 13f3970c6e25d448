import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";

export const ACTION = parse(readFileSync(`${PACKAGE_ROOT}action.yml`, "utf8"));

/** Runs the action's steps as a runner does, up to the first that fails. */
export function runAction(project, inputs = {}, ambient: object = { GITHUB_ACTION_PATH: PACKAGE_ROOT }) {
  const fill = (text) =>
    text.replace(
      /\$\{\{ inputs\.([\w-]+) \}\}/g,
      (_match, name) => inputs[name] ?? ACTION.inputs[name].default ?? "",
    );
  let result;
  for (const { run, env = {} } of ACTION.runs.steps) {
    const own = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)]));
    result = project.run("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", fill(run)], {
      GITHUB_ACTIONS: "true",
      ...ambient,
      ...own,
    });
    if (result.status !== 0) break;
  }
  return result;
}
