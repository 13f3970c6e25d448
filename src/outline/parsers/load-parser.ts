import { InputError } from "../../io/input-error.js";
import { LIMITS } from "../../io/limits.js";
import { complete, type ParsedDeclaration, type DeclarationReader } from "./parsed-declaration.js";

/** A file's declarations in their order, or undefined if it does not parse or is past a limit. */
export type ParseDeclarations = (text: string) => readonly ParsedDeclaration[] | undefined;

interface Language {
  readonly files: RegExp;
  readonly module: () => Promise<{ readonly load: (path: string) => Promise<DeclarationReader> }>;
}

/** The first that matches a path reads it. */
const LANGUAGES: readonly Language[] = [
  { files: /\.java$/i, module: () => import("./java.js") },
  { files: /\.go$/i, module: () => import("./go.js") },
  { files: /\.(?:[cm]?[jt]s|[jt]sx)$/i, module: () => import("./typescript.js") },
  {
    files: /(?:^|\/)(?:plugins|modules|library)\/.*\.(?:py|ya?ml)$/i,
    module: () => import("./ansible.js"),
  },
  { files: /\.pyi?$/i, module: () => import("./python.js") },
  { files: /\.php$/i, module: () => import("./php.js") },
  { files: /\.exs?$/i, module: () => import("./elixir.js") },
];

export function hasParser(path: string): boolean {
  return LANGUAGES.some(({ files }) => files.test(path));
}

/** Takes a path from the project's root, with forward slashes. Returns undefined for a language with no parser. */
export async function loadParser(path: string): Promise<ParseDeclarations | undefined> {
  const language = LANGUAGES.find(({ files }) => files.test(path));
  if (language === undefined) return undefined;
  const read = await (await language.module()).load(path);
  return (saved) => {
    if (saved.length > LIMITS.parsedBytes) return undefined;
    // Some grammars do not end a line at a lone carriage return.
    const source = { file: path, path, text: saved.replace(/\r(?!\n)/g, "\n") };
    try {
      const found = read(source);
      return found && complete(source, found);
    } catch (error) {
      // The shared readers refuse with an InputError, and a walk of thousands of nested blocks runs out of stack.
      if (error instanceof InputError || error instanceof RangeError) return undefined;
      throw error;
    }
  };
}
