import { groupBy } from "../../../collections/group-by.js";
import type { CodeFiles, DeclarationInFile } from "./code-files.js";
import { outerOf } from "./identity.js";

/** Sphinx's autodoc in reStructuredText and MyST, and mkdocstrings. */
const DIRECTIVE =
  /^[ \t]*(?:\.\. auto(?<kind>[a-z]+):: *|[`:]{3,}\{auto(?<myst>[a-z]+)\} *|::: +(?=\w+\.))(?<name>[\w.]+)(?<options>(?:\s+:[\w-]+:.*)*)/gm;

/** The names that an `__init__.py` imports for its users: it quotes them, repeats them with `as`, or does not use them. */
function passedOn(text: string): string[] {
  const uses = groupBy(
    Array.from(text.matchAll(/(as |["'])?\b(\w+)/g), ([, lead, word = ""]) => [word, lead]),
  );
  return [...uses].flatMap(([word, leads]) => (leads.length === 1 || leads.some(Boolean) ? word : []));
}

/**
 * Few Python projects mark each helper with an underscore. Where the manual lists the API, a name is public only if it is
 * listed there, in `__all__` or in an `__init__.py`. `manual` has the paths of the project's documents.
 */
export function pythonApi(
  files: CodeFiles,
  manual: readonly string[],
): (candidate: DeclarationInFile) => boolean {
  const textOf = (path: string): string => files.bytes(path)?.toString() ?? "";
  const listed = manual.flatMap((path) =>
    Array.from(textOf(path).matchAll(DIRECTIVE), ({ groups }) => groups!),
  );
  if (listed.length === 0) return () => true;
  const names = new Set(listed.flatMap(({ name = "" }) => name.split(".").slice(-2)));
  for (const path of files.paths.filter((one) => one.endsWith("__init__.py")))
    for (const name of passedOn(textOf(path))) names.add(name);
  const modules = new Set(
    listed.flatMap(({ kind, myst, name, options = "" }) => {
      const directive = kind ?? myst;
      return directive === undefined || (directive === "module" && /:members:\s*$/m.test(options))
        ? name
        : [];
    }),
  );

  return ({ file: { path, source }, declaration }) => {
    const parts = path.replace(/\.pyi?$/, "").split("/");
    return (
      parts.join("/") === path ||
      parts.at(-1) === "__init__" ||
      names.has((outerOf(declaration).at(-1) ?? declaration).name) ||
      parts.some((_, at) => modules.has(parts.slice(at).join("."))) ||
      /^__all__\b/m.test(source.text)
    );
  };
}
