/** As much of a source as a search needs. A parser's nodes fit it, and so does data that an engine parsed itself. */
export type Tree = Mapping | List | Scalar | { readonly kind: "code" };

export interface Mapping {
  readonly kind: "map";
  /** A YAML merge has no key. */
  readonly entries: readonly { readonly key: string | undefined; readonly value: Tree }[];
}

interface List {
  readonly kind: "list";
  readonly items: readonly Tree[];
}

interface Scalar {
  readonly kind: "string" | "number" | "boolean" | "null";
  readonly text: string;
  /** Absent in data that came parsed. */
  readonly start?: number;
}

interface Field {
  readonly key: string;
  readonly value: Tree;
}

/** A mapping's entries, with those that YAML merges in and that it does not override. */
export function fieldsOf({ entries }: Mapping): readonly Field[] {
  if (entries.every((entry): entry is Field => entry.key !== undefined)) return entries;
  const taken = new Set(entries.map(({ key }) => key));
  const isFirst = ({ key }: Field): boolean => taken.size < taken.add(key).size;
  return entries.flatMap(({ key, value }) =>
    key !== undefined
      ? { key, value }
      : leavesOf(value).flatMap((merged) => (merged.kind === "map" ? fieldsOf(merged).filter(isFirst) : [])),
  );
}

/** The items of a list and of the lists in it, or a lone value as a list of one. */
export function leavesOf(tree: Tree): Exclude<Tree, List>[] {
  return tree.kind === "list" ? tree.items.flatMap(leavesOf) : [tree];
}
