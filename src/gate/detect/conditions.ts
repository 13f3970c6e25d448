import type { Condition } from "./read-detect.js";
import { fieldsOf, leavesOf, type Mapping, type Tree } from "./tree.js";

/** Tests whether a mapping meets one key of `detect.when`. */
export function conditionTest({ key, values, orAbsent }: Condition): (mapping: Mapping) => boolean {
  // Nested mappings ask about the same subtrees.
  const known = new Map<Tree, boolean>();

  function hasValue(tree: Tree): boolean {
    if (tree.kind === "list") return tree.items.some(hasValue);
    if (tree.kind !== "map") return false;
    const has =
      known.get(tree) ??
      (valuesAt(tree, key).some((value) => values.includes(spelling(value) ?? "")) ||
        fieldsOf(tree).some(({ value }) => hasValue(value)));
    known.set(tree, has);
    return has;
  }

  // Only the mapping's own key counts as absent: an agent on the default backend stays there whatever its fallback is.
  return (mapping) => (orAbsent && valuesAt(mapping, key).length === 0) || hasValue(mapping);
}

/** What a mapping has under a key, which may be dotted. A key with no value has nothing. */
function valuesAt(mapping: Mapping, path: string): Tree[] {
  return fieldsOf(mapping).flatMap(({ key, value }) => {
    if (key === path) return leavesOf(value).filter(({ kind }) => kind !== "null");
    if (!path.startsWith(key) || path[key.length] !== ".") return [];
    const rest = path.slice(key.length + 1);
    return leavesOf(value).flatMap((inner) => (inner.kind === "map" ? valuesAt(inner, rest) : []));
  });
}

/** The same for a file's `True` or `2.0` as for the data that it parses to. */
function spelling(tree: Tree): string | undefined {
  if (tree.kind === "boolean") return tree.text.toLowerCase();
  if (tree.kind === "number") return String(Number(tree.text));
  return tree.kind === "string" ? tree.text.trim() : undefined;
}
