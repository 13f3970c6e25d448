import { findActionStep } from "../../io/read/workflows.js";
import type { ToolFolder, Wiring } from "../release-tool.js";
import type { PackageManager } from "../shared/package-manager.js";
import {
  addScripts,
  APPLY,
  OWN_PROGRAM,
  replaceScript,
  runsCut,
  scriptsOf,
} from "../shared/package-scripts.js";
import { argumentsTo, shellCommands, type ShellCommand } from "../shared/shell-script.js";

const SCRIPT = "version-packages";
const GUARD = "release-floors --require-git";
const CHANGESET = /(?:^|\/)changeset$|^@changesets\/cli(?:@.*)?$/;

/** `commits` is changesets' own "commit" option: the stamps then need a commit too, or the tag would miss them. */
export async function wireChangesets(
  folder: ToolFolder,
  commits: boolean,
  manager: PackageManager,
): Promise<Wiring> {
  const { packageJson } = folder;
  const flags = commits ? ["--if-bumped", "--commit"] : ["--if-bumped"];
  const chain = `changeset version && ${APPLY} ${flags.join(" ")}`;
  const scripts = scriptsOf(packageJson);
  const versioning = scripts.filter(({ text }) => shellCommands(text).some(bumpsVersions));
  if (packageJson === undefined || (versioning.length === 0 && scripts.some(({ name }) => name === SCRIPT)))
    return { byHand: `Wherever you run "changeset version", run this:\n  ${chain}` };

  const run = `${manager.name} run ${versioning[0]?.name ?? SCRIPT}`;
  const forAction = await adviceForAction(folder, run);
  const edits = scripts.flatMap((script) => {
    const wired = withGuard(versioning.includes(script) ? withCut(script.text, flags) : script.text);
    return wired === script.text ? [] : replaceScript(packageJson, script, wired);
  });
  const isNew = versioning.length === 0;
  const advice = [
    forAction ?? (isNew ? `Run "${run}" wherever you ran "changeset version".` : []),
    scripts.some(({ text }) => shellCommands(text).some(publishes)) || (!isNew && forAction === undefined)
      ? []
      : `Before "changeset publish", run the guard, so that a stale version pull request ships no pending floor:\n  ${manager.exec}${GUARD}`,
  ].flat();
  return {
    edits: isNew ? [addScripts(packageJson, { [SCRIPT]: chain }), ...edits] : edits,
    byHand: advice.join("\n") || undefined,
  };
}

/** Says so where a workflow bumps without the script. Each form of the action has its own input, and v2 throws on v1's. */
async function adviceForAction(folder: ToolFolder, run: string): Promise<string | undefined> {
  const part = await findActionStep(folder, "changesets/action/version");
  const action = part ?? (await findActionStep(folder, "changesets/action"));
  if (action === undefined) return undefined;
  const { workflow, major, inputs } = action;
  const isFirst = major === undefined ? "version" in inputs || "publish" in inputs : major < 2;
  const input = part ? "script" : isFirst ? "version" : "version-script";
  const command = inputs[input];
  if (typeof command === "string" && !shellCommands(command).some(bumpsVersions)) return undefined;
  const note = !part && !isFirst && major === undefined ? ' # "version" before v2' : "";
  const stale = input !== "version" && "version" in inputs ? ', in place of "version"' : "";
  return `In ${workflow.file}, check out with "fetch-depth: 0", and make changesets/action run the script${stale}:\n  with:\n    ${input}: ${run}${note}`;
}

/** A snapshot is no release, so its script is left alone. */
function bumpsVersions(command: ShellCommand): boolean {
  const words = argumentsTo(CHANGESET, command);
  return words?.[0] === "version" && !words.some((word) => word.startsWith("--snapshot"));
}

function publishes(command: ShellCommand): boolean {
  const words = argumentsTo(CHANGESET, command);
  return (words?.[0] === "publish" || words?.[0] === "tag") && !words.includes("--no-git-tag");
}

/** A version pull request may be merged after a floor that it never saw, and nothing else runs before the tag. */
function withGuard(script: string): string {
  const commands = shellCommands(script);
  const publish = commands.find(publishes);
  const isCovered = commands.some(
    (command) => argumentsTo(OWN_PROGRAM, command) ?? argumentsTo(CHANGESET, command)?.[0] === "version",
  );
  if (publish === undefined || isCovered) return script;
  // After `|` or `||`, one more command would change what the script does.
  const at = script.slice(0, publish.start).trimEnd().endsWith("|") ? 0 : publish.start;
  return `${script.slice(0, at)}${GUARD} && ${script.slice(at)}`;
}

/** Chains the cut after the bump, or gives each cut that is there the flags that it lacks. */
function withCut(script: string, flags: readonly string[]): string {
  const commands = shellCommands(script);
  const cuts = commands.filter((command) => runsCut(command) && !command.words.includes("--dry-run"));
  const insert = (text: string, { end }: ShellCommand, added: string): string =>
    text.slice(0, end) + added + text.slice(end);
  const completed = cuts.reduceRight(
    (text, cut) =>
      insert(text, cut, flags.map((flag) => (cut.words.includes(flag) ? "" : ` ${flag}`)).join("")),
    script,
  );
  // A cut for one package would leave out the others.
  const bump = commands.find(bumpsVersions);
  if (bump === undefined || cuts.some(({ words }) => !words.some((word) => word.startsWith("--cwd"))))
    return completed;
  const perPackage = cuts.filter(({ start }) => start > bump.end && /&&\s*$/.test(script.slice(0, start)));
  const without = perPackage.reduceRight(
    (text, { start, end }) => text.slice(0, start).replace(/\s*&&\s*$/, "") + text.slice(end),
    script,
  );
  return insert(without, bump, ` && ${APPLY} ${flags.join(" ")}`);
}
