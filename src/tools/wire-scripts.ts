import type { PackageJson } from "../io/read/package-json.js";
import { child, stringOf, type Node } from "../io/syntax/tree.js";
import type { Edit } from "../io/write/edit.js";
import { insertEntries } from "../io/write/insert.js";
import type { Wiring, WiringSite } from "./wiring.js";

const APPLY = "release-floors --apply";

export function wireChangesets({ packageJson, folder }: WiringSite): Wiring {
  // In a monorepo, a release may leave this package out.
  const step = folder === "" ? APPLY : `${APPLY} --if-bumped --cwd ${JSON.stringify(folder)}`;
  if (packageJson === undefined || folder !== "") {
    return { byHand: `At the top of the repository, make the version step:\n  changeset version && ${step}` };
  }
  const scripts = child(packageJson.root, "scripts");
  const commands = scripts?.kind === "map" ? scripts.entries.map(({ value }) => value) : [];
  if (commands.some((command) => stringOf(command)?.includes(APPLY))) return {};
  const existing = commands.find((command) => /\bchangeset version\b/.test(stringOf(command) ?? ""));
  if (existing !== undefined) {
    const chained = (stringOf(existing) ?? "").replace(
      /\bchangeset version\b(?: [^\s&|;]+)*/,
      `$& && ${step}`,
    );
    return { edits: [replaceScript(packageJson, existing, chained)] };
  }
  return {
    edits: addScripts(packageJson, { "version-packages": `changeset version && ${step}` }),
    byHand: `Run "npm run version-packages" wherever you ran "changeset version".`,
  };
}

export function wireNpmVersion({ packageJson }: WiringSite): Wiring {
  if (packageJson === undefined) return {};
  const scripts = child(packageJson.root, "scripts");
  const version = child(scripts, "version");
  const step = `${APPLY} && git add --update`;
  if (stringOf(version)?.includes(APPLY)) return {};
  // A version script may write the notes, and then there is nothing to judge before it.
  if (version !== undefined)
    return { edits: [replaceScript(packageJson, version, `${stringOf(version)} && ${step}`)] };
  const judge = `${APPLY} --dry-run`;
  const preversion = child(scripts, "preversion");
  if (preversion === undefined)
    return { edits: addScripts(packageJson, { preversion: judge, version: step }) };
  return {
    edits: [
      replaceScript(packageJson, preversion, `${stringOf(preversion)} && ${judge}`),
      ...addScripts(packageJson, { version: step }),
    ],
  };
}

function replaceScript({ source }: PackageJson, node: Node, command: string): Edit {
  return {
    at: { source, start: node.start, end: node.end },
    text: JSON.stringify(command),
    from: stringOf(node) ?? "",
    to: command,
  };
}

function addScripts({ source, root }: PackageJson, commands: Record<string, string>): Edit[] {
  const document = { source, syntax: "json" } as const;
  const scripts = child(root, "scripts");
  return [
    scripts
      ? insertEntries(document, scripts, commands)
      : insertEntries(document, root, { scripts: commands }),
  ];
}
