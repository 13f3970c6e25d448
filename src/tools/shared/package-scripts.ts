import type { PackageJson } from "../../io/read/package-json.js";
import { child, stringOf, type Node } from "../../io/syntax/tree.js";
import type { Edit } from "../../io/write/edit.js";
import { insertEntries } from "../../io/write/insert.js";
import { argumentsTo, type ShellCommand } from "./shell-script.js";

export const APPLY = "release-floors --apply";
export const OWN_PROGRAM = /(?:^|\/)release-floors(?:@.*)?$/;

export interface Script {
  readonly name: string;
  readonly text: string;
  readonly node: Node;
}

export function scriptsOf(packageJson: PackageJson | undefined): Script[] {
  const scripts = child(packageJson?.root, "scripts");
  return (scripts?.kind === "map" ? scripts.entries : []).flatMap(({ key: name, value: node }) => {
    const text = stringOf(node);
    return name === undefined || text === undefined ? [] : { name, text, node };
  });
}

export function dependsOn(packageJson: PackageJson | undefined, name: string): boolean {
  return ["devDependencies", "dependencies"].some((field) => child(child(packageJson?.root, field), name));
}

export function runsCut(command: ShellCommand): boolean {
  return argumentsTo(OWN_PROGRAM, command)?.includes("--apply") ?? false;
}

export function replaceScript({ source }: PackageJson, { node, text }: Script, command: string): Edit {
  return {
    at: { source, start: node.start, end: node.end },
    text: JSON.stringify(command),
    from: text,
    to: command,
  };
}

export function addScripts({ source, root }: PackageJson, commands: Record<string, string>): Edit {
  const document = { source, syntax: "json" } as const;
  const scripts = child(root, "scripts");
  return scripts
    ? insertEntries(document, scripts, commands)
    : insertEntries(document, root, { scripts: commands });
}
