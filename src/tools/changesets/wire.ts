import type { ToolFolder, Wiring } from "../release-tool.js";
import { addScripts, APPLY, replaceScript, runsCut, scriptsOf } from "../shared/package-scripts.js";
import { argumentsTo, shellCommands, type ShellCommand } from "../shared/shell-script.js";
import { findActionStep } from "../shared/workflows.js";

const SCRIPT = "version-packages";

/** `commits` is changesets' own "commit" option: the stamps then need a commit too, or the tag would miss them. */
export async function wireChangesets(folder: ToolFolder, commits: boolean): Promise<Wiring> {
  const { packageJson } = folder;
  const flags = commits ? ["--if-bumped", "--commit"] : ["--if-bumped"];
  const chain = `changeset version && ${APPLY} ${flags.join(" ")}`;
  const scripts = scriptsOf(packageJson);
  const versioning = scripts.filter(({ text }) => shellCommands(text).some(bumpsVersions));
  if (packageJson === undefined || (versioning.length === 0 && scripts.some(({ name }) => name === SCRIPT)))
    return { byHand: `Wherever you run "changeset version", run this:\n  ${chain}` };

  const run = `npm run ${versioning[0]?.name ?? SCRIPT}`;
  const action = await findActionStep(folder, "changesets/action");
  const command = action?.inputs["version-script"] ?? action?.inputs["version"];
  const bypasses = action && (typeof command !== "string" || shellCommands(command).some(bumpsVersions));
  const forAction = bypasses
    ? `In ${action.workflow.file}, make changesets/action run the script:\n  with:\n    version: ${run}`
    : undefined;
  if (versioning.length === 0) {
    return {
      edits: [addScripts(packageJson, { [SCRIPT]: chain })],
      byHand: forAction ?? `Run "${run}" wherever you ran "changeset version".`,
    };
  }
  const edits = versioning.flatMap((script) => {
    const wired = withCut(script.text, flags);
    return wired === script.text ? [] : replaceScript(packageJson, script, wired);
  });
  return { edits, byHand: forAction };
}

/** A snapshot is no release, so its script is left alone. */
function bumpsVersions(command: ShellCommand): boolean {
  const words = argumentsTo(/(?:^|\/)changeset$|^@changesets\/cli(?:@.*)?$/, command);
  return words?.[0] === "version" && !words.some((word) => word.startsWith("--snapshot"));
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
