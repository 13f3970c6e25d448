import { createRequire } from "node:module";
import { Language, Parser, type Node } from "web-tree-sitter";
import type { Range, Source } from "../../io/syntax/source.js";
import type { FoundDeclaration, DeclarationReader } from "./parsed-declaration.js";

type Grammar = "java" | "go" | "python" | "php" | "elixir";

let runtime: Promise<void> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();

async function createParser(grammar: Grammar): Promise<Parser> {
  await (runtime ??= Parser.init());
  // The manifest's "imports" lead to the build's copy from the sources, the library and the bundle alike.
  const file = createRequire(import.meta.url).resolve(`#grammars/${grammar}.wasm`);
  const language = await Language.load(file);
  return new Parser().setLanguage(language);
}

/** No node may outlive `walk`, since the tree is freed. */
export async function treeReader(
  grammar: Grammar,
  walk: (root: Node, source: Source) => Iterable<FoundDeclaration>,
): Promise<DeclarationReader> {
  const loading = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  return (source) => {
    // Recovering from errors is slow, and its result is not used.
    const tree = parser.parse(source.text, null, { progressCallback: ({ hasError }) => hasError });
    try {
      return tree === null || tree.rootNode.hasError ? undefined : [...walk(tree.rootNode, source)];
    } finally {
      tree?.delete();
      parser.reset();
    }
  };
}

export function rangeOf(node: Node): Range {
  return { start: node.startIndex, end: node.endIndex };
}

/** The place of a declaration, given its node and its name's. */
export function named(
  node: Node,
  name: Node,
): Pick<FoundDeclaration, "name" | "nameStart" | "start" | "end"> {
  return { name: name.text, nameStart: name.startIndex, ...rangeOf(node) };
}

export function childrenOf(node: Node | null | undefined, ...types: string[]): Node[] {
  return node?.namedChildren.filter(({ type }) => types.includes(type)) ?? [];
}

/** A node's children, each with the comments between it and the one before. */
export function* withComments(node: Node | null | undefined): Generator<[Node, Range[]]> {
  let comments: Range[] = [];
  for (const child of node?.namedChildren ?? []) {
    if (child.type.endsWith("comment")) comments.push(rangeOf(child));
    else {
      yield [child, comments];
      comments = [];
    }
  }
}

/** `java.util.Map<K, V>`, `*list.List[T]` and `\Acme\Zip` are `Map`, `List` and `Zip`. */
export function lastName({ text }: Node): string {
  const [plain = ""] = text.split(/[<[(]/, 1);
  return (
    plain
      .trim()
      .split(/[\s.\\*]/)
      .at(-1) ?? ""
  );
}
