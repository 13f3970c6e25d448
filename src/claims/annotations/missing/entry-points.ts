import { posix } from "node:path";
import { child, dataOf, type Node } from "../../../io/syntax/tree.js";
import type { CodeFiles, DeclarationInFile } from "./code-files.js";
import { outerOf } from "./identity.js";

const SCRIPT = /(?:\.d)?\.(?:[cm]?[jt]s|[jt]sx)$/;
/** Where sources are kept, or built to. */
const OUTPUT = /^(?:(?:dist|build|out|lib|src|source|es[m\d]*|cjs|umd|types)\/)+/;
/** Exports all of a module, or gives all of it a local name. */
const WHOLE_MODULE =
  /(?:export \*(?: as \w+)? from |import \* as (\w+) from |(?:exports(?:\.\w+)? = |\w: |\.\.\.|(?:const|let|var) (\w+) = )require\()["'](\.[^"']*)["'](?!\)\.)/g;

/** The paths of the modules that a text exports whole. A local name must be used as a value. */
function modulesPassedOn(text: string): string[] {
  return [...text.matchAll(WHOLE_MODULE)].flatMap(([, imported, required, to = ""]) => {
    const local = imported ?? required;
    return local === undefined ||
      new RegExp(`(?:[=:{,/]|default)\\s*${local}\\s*(?:[,;}]|as |$)`, "m").test(text)
      ? to
      : [];
  });
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function moduleOf(path: string): string {
  return posix
    .normalize(path)
    .replace(SCRIPT, "")
    .replace(/\/index$|\/$/, "");
}

/**
 * Makes a test of whether a package's users can import a JavaScript declaration: its module is an entry, an entry passes
 * all of it on, or such a module names it. Everything passes where the manifest leads to no source file.
 */
export function reachability(
  files: CodeFiles,
  inProject: (path: string) => string,
  manifest: Node | undefined,
): (candidate: DeclarationInFile) => boolean {
  const [exports, ...older] = ["exports", "main", "module", "types"].map((key) =>
    dataOf(child(manifest, key)),
  );
  const targets = stringsIn(exports ?? older).filter((target) => !target.endsWith(".json"));
  const scripts = files.paths.filter((path) => SCRIPT.test(path));
  const entries = new Set(targets.map((target) => moduleOf(target.replace(/^\.\//, "").replace(OUTPUT, ""))));
  const open = new Set(scripts.filter((path) => entries.has(moduleOf(inProject(path).replace(OUTPUT, "")))));
  if (open.size === 0 || targets.some((target) => /\*|\/$/.test(target))) return () => true;

  const words = new Set<string>();
  for (const path of open) {
    const text = files.bytes(path)?.toString() ?? "";
    for (const [word] of text.matchAll(/[\w$]+/g)) words.add(word);
    const passedOn = new Set(
      modulesPassedOn(text).map((to) => moduleOf(posix.join(posix.dirname(path), to))),
    );
    for (const other of passedOn.size > 0 ? scripts : []) if (passedOn.has(moduleOf(other))) open.add(other);
  }
  return ({ file: { path }, declaration }) => {
    const { name } = outerOf(declaration).at(-1) ?? declaration;
    const known = name === "default" ? posix.basename(moduleOf(path)) : name;
    return !SCRIPT.test(path) || open.has(path) || words.has(known);
  };
}
