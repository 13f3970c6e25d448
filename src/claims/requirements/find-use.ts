import type { Range } from "../../io/syntax/source.js";
import type { Node } from "../../io/syntax/tree.js";

export interface FoundText extends Pick<Range, "start"> {
  readonly text: string;
}

/** The first of `values` that is under one of `keys`, alone or in a list. A dotted key names its parents too. */
export function findKeyedValue(
  roots: readonly Node[],
  keys: readonly string[],
  values: readonly string[],
): FoundText | undefined {
  const endings = keys.map((key) => `.${key}`);

  function search(node: Node, path: string): FoundText | undefined {
    if (node.kind === "list") return first(node.items, (item) => search(item, path));
    // A YAML merge has no key of its own: its entries belong to the map around it.
    if (node.kind === "map")
      return first(node.entries, ({ key, value }) =>
        search(value, key === undefined ? path : `${path}.${key}`),
      );
    const isUse =
      node.kind !== "code" &&
      values.includes(node.text.trim()) &&
      endings.some((ending) => path.endsWith(ending));
    return isUse ? { start: node.start, text: node.text.trim() } : undefined;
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
