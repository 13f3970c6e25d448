import type { Tree } from "../detect/tree.js";
import { isPlainObject } from "../plain-object.js";
import { refuseLarge, SOURCE_LIMITS, UnreadableSource } from "./limits.js";

/** Reads what an engine's parser made of a source. A YAML alias is there as an object that is met again. */
export function treeOfData(data: unknown): Tree {
  const seen = new Set<object>();
  let size = 0;
  let aliasNodes = 0;

  function convert(value: unknown, depth: number, inAlias: boolean): Tree {
    refuseLarge((size += typeof value === "string" ? value.length + 1 : 1));
    if (inAlias && ++aliasNodes > SOURCE_LIMITS.aliasNodes)
      throw new UnreadableSource(`its aliases expand past the limit of ${SOURCE_LIMITS.aliasNodes} nodes.`);
    if (value === null || value === undefined) return { kind: "null", text: "null" };
    if (typeof value === "string") return { kind: "string", text: value };
    if (typeof value === "boolean") return { kind: "boolean", text: String(value) };
    if (typeof value === "number" || typeof value === "bigint")
      return { kind: "number", text: String(value) };

    if (depth >= SOURCE_LIMITS.nesting)
      throw new UnreadableSource(`nesting goes past the limit of ${SOURCE_LIMITS.nesting} levels.`);
    const isAlias = inAlias || seen.has(value);
    seen.add(value);
    const inner = (child: unknown): Tree => convert(child, depth + 1, isAlias);
    const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (type === "Array" || type === "Set")
      return { kind: "list", items: Array.from(value as Iterable<unknown>, inner) };
    const entries = entriesOf(value);
    if (entries !== undefined) {
      refuseLarge((size += entries.reduce((sum, [key]) => sum + key.length, 0)));
      // A YAML 1.2 parser leaves a merge as a key.
      return {
        kind: "map",
        entries: entries.map(([key, child]) => ({
          key: key === "<<" ? undefined : key,
          value: inner(child),
        })),
      };
    }
    // YAML's timestamps and binary values hold no names.
    if (depth > 0 && (type === "Date" || type === "Uint8Array")) return { kind: "code" };
    const { name = type } = (value.constructor ?? {}) as { name?: string };
    throw new UnreadableSource(
      `it must be plain data, and ${depth > 0 ? "holds" : "is"} an instance of ${name}.`,
    );
  }

  return convert(data, 0, false);
}

/** The entries of a plain object or a Map. Returns undefined for anything else, whose contents would go unseen. */
export function entriesOf(value: unknown): [string, unknown][] | undefined {
  if (isPlainObject(value)) return Object.entries(value);
  if (Object.prototype.toString.call(value) !== "[object Map]") return undefined;
  return Array.from(value as Map<unknown, unknown>, ([key, child]) => [
    typeof key === "string" ? key : "",
    child,
  ]);
}
