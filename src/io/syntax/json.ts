import { parseTree, printParseErrorCode, type Node as JsonNode, type ParseError } from "jsonc-parser";
import { refuseDeepCode } from "./nesting.js";
import { errorAt, type Source } from "./source.js";
import type { Node } from "./tree.js";

export function parseJson(source: Source): Node[] {
  refuseDeepCode(source);
  const errors: ParseError[] = [];
  // A space keeps every offset where the BOM left it.
  const root = parseTree(source.text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error !== undefined) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw errorAt(source, error.offset, `this is not valid JSON: ${cause.toLowerCase()}.`);
  }
  return root === undefined ? [] : [convert(root, source.text)];
}

function convert(node: JsonNode, text: string): Node {
  const range = { start: node.offset, end: node.offset + node.length };
  const children = node.children ?? [];
  switch (node.type) {
    case "object":
    case "property": {
      const entries = children.flatMap(({ offset: start, length, children: [key, value] = [] }) =>
        key && value
          ? [{ key: String(key.value), start, end: start + length, value: convert(value, text) }]
          : [],
      );
      return { kind: "map", entries, flow: true, ...range };
    }
    case "array":
      return { kind: "list", items: children.map((item) => convert(item, text)), flow: true, ...range };
    case "string":
      return { kind: "string", text: String(node.value), ...range };
    default:
      return { kind: node.type, text: text.slice(range.start, range.end), ...range };
  }
}
