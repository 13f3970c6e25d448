import { conditionTest } from "./conditions.js";
import type { KeyedDetect } from "./read-detect.js";
import { fieldsOf, type Mapping, type Tree } from "./tree.js";

export interface FoundText {
  readonly text: string;
  /** An offset in the text that was searched or parsed. Absent in data that came parsed. */
  readonly start?: number | undefined;
}

/** The first of `values` that is under one of `keys`, alone or in a list. A dotted key names its parents too. */
export function findKeyedValue(
  roots: readonly Tree[],
  { keys, values, when }: KeyedDetect,
): FoundText | undefined {
  const endings = keys.map((key) => `.${key}`);
  const longest = Math.max(...endings.map(({ length }) => length));
  const conditions = when.map(conditionTest);
  const ruledOut = new Set<Mapping>();

  function counts(mapping: Mapping): boolean {
    if (!ruledOut.has(mapping) && conditions.every((holds) => holds(mapping))) return true;
    ruledOut.add(mapping);
    return false;
  }

  function search(tree: Tree, path: string, mapping?: Mapping): FoundText | undefined {
    if (tree.kind === "list") return first(tree.items, (item) => search(item, path, mapping));
    if (tree.kind === "map")
      return first(fieldsOf(tree), ({ key, value }) =>
        search(value, `${path}.${key.slice(-longest)}`.slice(-longest), tree),
      );
    if (tree.kind === "code" || mapping === undefined) return undefined;
    const text = tree.text.trim();
    const isUse = values.includes(text) && endings.some((ending) => path.endsWith(ending)) && counts(mapping);
    return isUse ? { start: tree.start, text } : undefined;
  }

  return first(roots, (root) => search(root, ""));
}

export function findPattern(text: string, pattern: RegExp): FoundText | undefined {
  const bom = text.startsWith("\uFEFF") ? 1 : 0;
  const [match] = text.slice(bom).matchAll(pattern);
  return match && { start: match.index + bom, text: match[0] };
}

function first<Item>(
  items: readonly Item[],
  search: (item: Item) => FoundText | undefined,
): FoundText | undefined {
  for (const item of items) {
    const found = search(item);
    if (found !== undefined) return found;
  }
  return undefined;
}
