import { errorAt, lineAt, type Range, type Source } from "./source.js";

/** One shape for JS, JSON and YAML data, with positions. */
export type Node = MapNode | ListNode | ScalarNode | CodeNode;

interface NodeBase extends Range {
  /** Reached through a YAML alias: the range is the alias's, and the children are the anchor's. */
  readonly alias?: true;
}

export interface MapNode extends NodeBase {
  readonly kind: "map";
  readonly entries: readonly Entry[];
  /** ValueSpan with braces. */
  readonly flow: boolean;
}

export interface Entry extends Range {
  /** Absent for a spread, a YAML merge and a computed key. */
  readonly key: string | undefined;
  readonly value: Node;
}

export interface ListNode extends NodeBase {
  readonly kind: "list";
  readonly items: readonly Node[];
  readonly flow: boolean;
}

export interface ScalarNode extends NodeBase {
  readonly kind: "string" | "number" | "boolean" | "null";
  /** A string's value, and otherwise the source, in which `1.10` is not `1.1`. */
  readonly text: string;
}

/** An expression that would have to be run. */
interface CodeNode extends NodeBase {
  readonly kind: "code";
}

export type Syntax = "module" | "json" | "yaml";

export function syntaxOf(file: string): Syntax {
  if (/\.[cm]?[jt]sx?$/i.test(file)) return "module";
  return /\.jsonc?$/i.test(file) ? "json" : "yaml";
}

/** The value under a key, or under a key that YAML merges in. */
export function child(node: Node | undefined, key: string): Node | undefined {
  if (node?.kind !== "map") return undefined;
  const own = node.entries.findLast((entry) => entry.key === key);
  if (own !== undefined) return own.value;
  const merged = node.entries.flatMap((entry) => (entry.key === undefined ? itemsOf(entry.value) : []));
  return merged.map((map) => child(map, key)).find((value) => value !== undefined);
}

/** A list's items, or a lone value as a list of one. */
export function itemsOf(node: Node | undefined): readonly Node[] {
  if (node === undefined) return [];
  return node.kind === "list" ? node.items : [node];
}

export function stringOf(node: Node | undefined): string | undefined {
  return node?.kind === "string" ? node.text : undefined;
}

/** The node as plain data. Code, which is never run, comes out as `undefined`. */
export function dataOf(node: Node | undefined): unknown {
  switch (node?.kind) {
    case "map":
      return Object.fromEntries(
        node.entries.flatMap(({ key, value }) => (key === undefined ? [] : [[key, dataOf(value)]])),
      );
    case "list":
      return node.items.map(dataOf);
    case "string":
      return node.text;
    case "number":
      return Number(node.text);
    case "boolean":
      return node.text.toLowerCase() === "true";
    case "null":
      return null;
    default:
      return undefined;
  }
}

export function refuseDuplicateKeys(source: Source, node: Node): void {
  if (node.kind === "list") for (const item of node.items) refuseDuplicateKeys(source, item);
  if (node.kind !== "map") return;
  const seen = new Map<string, number>();
  for (const { key, start, value } of node.entries) {
    const first = key === undefined ? undefined : seen.get(key);
    if (first !== undefined) {
      const reason = `duplicate ${JSON.stringify(key)}: it is already on line ${lineAt(source, first)}. Keep one.`;
      throw errorAt(source, start, reason);
    }
    if (key !== undefined) seen.set(key, start);
    refuseDuplicateKeys(source, value);
  }
}
