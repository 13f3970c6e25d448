import { child, itemsOf, syntaxOf } from "../../io/syntax/tree.js";
import { leadingV, replaceValue, type Edit } from "../../io/write/edit.js";
import { insertEntries } from "../../io/write/insert.js";
import { NEXT } from "../../versions/versioning.js";
import type { Rewrite } from "../claim-rule.js";
import type { Project } from "../model.js";
import type { TableFloor } from "./model.js";
import { keyOf, pinsOf } from "./pins.js";

/** The edits that turn rows into their targets. */
export function rewriteRows(
  { floors, stampedEarlier }: Project,
  targets: ReadonlyMap<string, TableFloor>,
): Rewrite {
  const edits: Edit[] = [];
  const stillStamped = new Set(stampedEarlier);
  for (const floor of floors) {
    const target = targets.get(floor.name);
    if (target === undefined) continue;
    for (const pin of pinsOf(floor)) {
      const value = target[pin.end ?? "since"] ?? pin.since;
      if (value === pin.since) continue;
      edits.push(replaceValue(pin.at, value === NEXT ? NEXT : leadingV(pin.at) + value));
      stillStamped.delete(keyOf(pin));
    }
    if (target.backports.join() !== floor.backports.join())
      edits.push(backportsEdit(floor, target.backports));
  }
  const after = {
    floors: floors.map((floor) => targets.get(floor.name) ?? floor),
    stampedEarlier: stillStamped,
  };
  return { edits, after };
}

function backportsEdit(
  { at: { source, start }, node, backports: old }: TableFloor,
  backports: readonly string[],
): Edit {
  const syntax = syntaxOf(source.file);
  const shown = { from: old.join(", "), to: backports.join(", ") };
  const written = child(node, "backports");
  const sample = source.text.charAt(itemsOf(written)[0]?.start ?? start - 1);
  const quote = sample === "'" ? "'" : '"';
  const list = `[${backports.map((version) => quote + version + quote).join(", ")}]`;
  if (written === undefined) {
    const pin = node.kind === "map" ? node.entries.find(({ key }) => key === "since") : undefined;
    // In a row of one line the field goes beside the pin. Otherwise it takes a line of its own, at the end.
    if (
      pin === undefined ||
      source.text.slice(node.start, node.end).includes("\n") ||
      !("flow" in node && node.flow)
    )
      return { ...insertEntries({ source, syntax }, node, { backports }), ...shown };
    const key = source.text.slice(pin.start, pin.value.start).replace("since", "backports");
    return { at: { source, start: pin.end, end: pin.end }, text: `, ${key}${list}`, ...shown };
  }
  const raw = source.text.slice(written.start, written.end).trimEnd();
  const at = { source, start: written.start, end: written.start + raw.length };
  if (written.kind !== "list" || written.flow) return { at, text: list, ...shown };
  const margin = /\r?\n[ \t]*$/.exec(source.text.slice(0, written.start).slice(-1000))?.[0] ?? "\n";
  const items = backports.map((version) => `- ${quote}${version}${quote}`);
  // A block list may stand at its key's own depth, where brackets may not.
  return { at, text: items.length > 0 ? items.join(margin) : "  []", ...shown };
}
