import { Composer, isAlias, isMap, isScalar, isSeq, Lexer, Parser, type CST, type ParsedNode } from "yaml";
import { LIMITS } from "../limits.js";
import { tooDeep } from "./nesting.js";
import { errorAt, type Source } from "./source.js";
import type { Entry, Node, ScalarNode } from "./tree.js";

/** One node a document. With `tolerant`, what can be read of a faulty file is returned. */
export function parseYaml(source: Source, tolerant = false): Node[] {
  // The library's own check for duplicate keys is quadratic.
  const documents = new Composer({ uniqueKeys: false }).compose(tokens(source));
  const convert = converter(source, tolerant);
  const roots: Node[] = [];
  for (const { contents, errors } of documents) {
    const [error] = errors;
    if (error !== undefined && !tolerant) {
      throw errorAt(source, error.pos[0], `this is not valid YAML: ${error.message}.`);
    }
    const root = convert(contents, 0);
    if (root.kind !== "null") roots.push(root);
  }
  return roots;
}

function* tokens(source: Source): Generator<CST.Token> {
  const parser = new Parser();
  // YAML allows a lone carriage return as a line end, and the library does not.
  for (const lexeme of new Lexer().lex(source.text.replace(/\r(?!\n)/g, "\n"))) {
    yield* parser.next(lexeme);
    // The stack also has the document and the scalar being read.
    if (parser.stack.length > LIMITS.nesting + 2) throw tooDeep(source, parser.offset);
  }
  yield* parser.end();
}

interface Anchor {
  readonly node: Node;
  readonly size: number;
  readonly height: number;
}

type Convert = (node: ParsedNode | null, emptyAt: number) => Node;

function converter(source: Source, tolerant: boolean): Convert {
  const anchors = new Map<string, Anchor>();
  let nodes = 0;
  let aliasNodes = 0;
  let depth = 0;
  let deepest = 0;

  function expand(name: string, start: number, end: number): Node {
    const anchor = anchors.get(name);
    if (anchor === undefined) {
      if (tolerant) return { kind: "code", start, end };
      throw errorAt(source, start, `the alias *${name} has no complete anchor before it.`);
    }
    nodes += anchor.size;
    aliasNodes += anchor.size;
    deepest = Math.max(deepest, depth + anchor.height);
    if (deepest > LIMITS.nesting + 1) throw tooDeep(source, start);
    if (aliasNodes > LIMITS.aliasNodes) {
      throw errorAt(source, start, `YAML aliases expand past the limit of ${LIMITS.aliasNodes} nodes.`);
    }
    return { ...anchor.node, start, end, alias: true };
  }

  function entry(key: ParsedNode | null, value: ParsedNode | null, mapStart: number): Entry {
    const name = convert(key, mapStart);
    const isMerge = source.text.slice(name.start, name.end) === "<<";
    const node = convert(value, name.end);
    return {
      key: "text" in name && !isMerge ? name.text : undefined,
      start: name.start,
      end: node.end,
      value: node,
    };
  }

  function build(node: ParsedNode): Node {
    const [start, end] = node.range;
    if (isMap(node)) {
      const entries = node.items.map(({ key, value }) => entry(key, value, start));
      return { kind: "map", entries, flow: node.flow === true, start, end };
    }
    if (isSeq(node)) {
      const items = node.items.map((item) => convert(item, start));
      return { kind: "list", items, flow: node.flow === true, start, end };
    }
    const value: unknown = isScalar(node) ? node.value : null;
    const kind = kindOf(value);
    return { kind, text: typeof value === "string" ? value : source.text.slice(start, end), start, end };
  }

  function convert(node: ParsedNode | null, emptyAt: number): Node {
    // Tagged collections, such as !!omap, contain bare pairs.
    if (node?.range === undefined) return { kind: "null", text: "", start: emptyAt, end: emptyAt };
    if (isAlias(node)) return expand(node.source, node.range[0], node.range[1]);
    const nodesBefore = nodes++;
    const deepestOutside = deepest;
    deepest = ++depth;
    const built = build(node);
    depth--;
    if (node.anchor)
      anchors.set(node.anchor, { node: built, size: nodes - nodesBefore, height: deepest - depth });
    deepest = Math.max(deepest, deepestOutside);
    return built;
  }

  return convert;
}

function kindOf(value: unknown): ScalarNode["kind"] {
  if (typeof value === "number") return "number";
  if (typeof value === "boolean") return "boolean";
  return value === null ? "null" : "string";
}
