import { readDetect, type FloorDetect } from "../../gate/detect/read-detect.js";
import { errorAt, type Source } from "../../io/syntax/source.js";
import { child, dataOf, type Node } from "../../io/syntax/tree.js";

export function parseDetect(source: Source, node: Node, name: string): FloorDetect {
  const computed = firstComputed(node);
  if (computed !== undefined) {
    const reason = `"detect" of ${name} has a spread or a computed part. The table is parsed and never run, so write it out.`;
    throw errorAt(source, computed, reason);
  }
  return readDetect(name, dataOf(node), (reason, field) =>
    errorAt(source, (child(node, field ?? "") ?? node).start, reason),
  );
}

/** The offset of the first part that plain data would lose. */
function firstComputed(node: Node): number | undefined {
  if (node.kind === "code") return node.start;
  const offsets =
    node.kind === "map"
      ? node.entries.map(({ key, start, value }) => (key === undefined ? start : firstComputed(value)))
      : node.kind === "list"
        ? node.items.map(firstComputed)
        : [];
  return offsets.find((offset) => offset !== undefined);
}
