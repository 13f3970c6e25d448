import { errorAt, lineAround, lineAt, type Range, type Source } from "../syntax/source.js";
import type { ListNode, MapNode, Node, Syntax } from "../syntax/tree.js";
import type { Edit } from "./edit.js";
import { renderEntry, renderValue, type Data, type Layout } from "./render.js";

export interface Document {
  readonly source: Source;
  readonly syntax: Syntax;
}

/**
 * Adds entries to a map in the style of their neighbours, before the one at `index` or else at the end. `map` is
 * absent in an empty YAML file.
 */
export function insertEntries(
  document: Document,
  map: Node | undefined,
  entries: Readonly<Record<string, Data>>,
  index?: number,
): Edit {
  const { source } = document;
  const render = (style: Layout, block: boolean): string =>
    Object.entries(entries)
      .map(([key, value]) => renderEntry(key, value, style, block))
      .join(block ? "\n" : ",\n");
  if (map === undefined) {
    const entry = render(styleOf(document, undefined), true);
    const opening = /^\uFEFF?$|\n$/.test(source.text) ? "" : "\n";
    return splice(source, source.text.length, source.text.length, `${opening}${entry}\n`, entry);
  }
  if (map.kind === "null") {
    const text = renderValue(entries, { ...styleOf(document, undefined), expanded: false });
    return splice(
      source,
      map.start,
      map.end,
      /\s/.test(source.text.charAt(map.start - 1)) ? text : ` ${text}`,
      text,
    );
  }
  if (map.kind !== "map" || map.alias)
    throw errorAt(source, map.start, "nothing can be added here: write this as a plain object.");
  const style = styleOf(document, map);
  const text = render(style, !map.flow);
  const [first] = map.entries;
  // A row goes after the one before it, so that a comment stays above the row that it is about.
  if (index !== 0 || first === undefined)
    return append(source, map, map.entries.slice(0, index), text, style);
  return prepend(source, map, first, text);
}

function prepend(source: Source, map: MapNode, first: Range, text: string): Edit {
  const margin = marginBefore(source, first.start);
  const indented = text.replaceAll("\n", `\n${margin ?? ""}`) + (map.flow ? "," : "");
  if (margin === undefined) return splice(source, first.start, first.start, `${indented} `, text);
  const above = source.text.slice(0, map.flow ? map.start + 1 : first.start);
  // In a block, the comments that start the file are its title.
  const opening = map.flow ? lineAround(source, above.length).end : endOfLastGap(above);
  if (opening === undefined || source.text.slice(above.length, opening).includes("/*"))
    return splice(source, first.start, first.start, `${indented}\n${margin}`, text);
  return splice(source, opening, opening, `\n${margin}${indented}`, text);
}

/** Where the last line that is blank or starts a document ends. */
function endOfLastGap(text: string): number | undefined {
  const last = [...text.matchAll(/(?<=^|\n)(?:---)?[ \t]*(?=\r?\n)/g)].at(-1);
  return last && last.index + last[0].length;
}

/** Adds an item to a list, before the one at `index` or else at the end. */
export function insertItem(document: Document, list: ListNode, value: Data, index = list.items.length): Edit {
  const { source } = document;
  const style = { ...styleOf(document, list), expanded: false };
  const text = `${list.flow ? "" : "- "}${renderValue(value, style)}`;
  const items = list.items.map(({ start, end }) => ({
    start: list.flow ? start : source.text.lastIndexOf("-", start - 1),
    end,
  }));
  const next = items[index];
  if (next === undefined) return append(source, list, items, text, style);
  const margin = marginBefore(source, next.start);
  const gap = margin === undefined ? " " : `\n${margin}`;
  return splice(source, next.start, next.start, `${text}${list.flow ? "," : ""}${gap}`, text);
}

function append(
  source: Source,
  parent: MapNode | ListNode,
  members: readonly Range[],
  text: string,
  style: Layout,
): Edit {
  const last = members.at(-1);
  const indented = (margin: string): string => `\n${text}`.replaceAll("\n", `\n${margin}`);
  if (last === undefined) {
    const outer = indentOfLine(source, parent.start);
    const inside = source.text.slice(parent.start + 1, parent.end - 1);
    const at = parent.start + 1 + inside.trimEnd().length;
    const closing = /\n\s*$/.test(inside) ? "" : `\n${outer}`;
    return splice(
      source,
      at,
      at,
      `${indented(outer + style.indent)}${style.trailingComma ? "," : ""}${closing}`,
      text,
    );
  }
  const end = last.start + source.text.slice(last.start, last.end).trimEnd().length;
  const lineEnd = lineAround(source, end).end;
  const margin = marginBefore(source, last.start);
  if (!parent.flow) return splice(source, lineEnd, lineEnd, indented(margin ?? ""), text);
  const rest = source.text.slice(end, lineEnd);
  const endsItsLine = lineEnd < parent.end && /^\s*,?\s*(?:\/\/.*|#.*|\/\*.*\*\/\s*)?$/.test(rest);
  if (margin === undefined || !endsItsLine)
    return splice(source, end, end, `,${margin === undefined ? ` ${text}` : indented(margin)}`, text);
  // A comment at the end of the line stays with the member that it is about.
  if (/^\s*,/.test(rest)) return splice(source, lineEnd, lineEnd, `${indented(margin)},`, text);
  return splice(source, end, lineEnd, `,${rest}${indented(margin)}`, text);
}

function splice(source: Source, start: number, end: number, text: string, shown: string): Edit {
  const lineEnd = /\r\n|\n/.exec(source.text)?.[0] ?? "\n";
  return { at: { source, start, end }, text: text.replaceAll("\n", lineEnd), from: "", to: shown };
}

/** The indentation before an offset, if nothing else stands before it on its line. */
function marginBefore(source: Source, offset: number): string | undefined {
  const before = source.text.slice(lineAround(source, offset).start, offset);
  return before.trim() === "" ? before : undefined;
}

function indentOfLine(source: Source, offset: number): string {
  return /^[ \t]*/.exec(source.text.slice(lineAround(source, offset).start, offset))?.[0] ?? "";
}

function lastString(node: Node | undefined): Node | undefined {
  if (node?.kind === "map") return node.entries.map(({ value }) => lastString(value)).findLast(Boolean);
  if (node?.kind === "list") return node.items.map(lastString).findLast(Boolean);
  return node?.kind === "string" ? node : undefined;
}

function styleOf({ source, syntax }: Document, parent: MapNode | ListNode | undefined): Layout {
  const { text } = source;
  const last = parent?.kind === "map" ? parent.entries.at(-1) : undefined;
  const sibling = last?.value.kind === "map" && last.value.entries.length > 0 ? last.value : undefined;
  const firstInner = sibling?.entries[0];
  const lastInner = sibling?.entries.at(-1);
  const sample = lastString(parent);
  const fileQuote = syntax === "module" ? /["']/.exec(text.replace(/\/\/.*/g, ""))?.[0] : undefined;
  const opening = sample === undefined ? (fileQuote ?? '"') : text.charAt(sample.start);
  const isOnOneLine =
    parent !== undefined &&
    parent.flow &&
    last !== undefined &&
    marginBefore(source, last.start) === undefined;
  return {
    syntax,
    quote: opening === '"' || opening === "'" ? opening : syntax === "yaml" ? "" : '"',
    quoteKeys: syntax === "json" || /["']/.test(text.charAt((firstInner ?? last)?.start ?? -1)),
    indent: /^[ \t]+(?=[^\s*#/])/m.exec(text)?.[0] ?? "  ",
    expanded:
      sibling && firstInner
        ? !sibling.flow || lineAt(source, firstInner.start) > lineAt(source, sibling.start)
        : syntax !== "module" && !isOnOneLine,
    trailingComma:
      sibling && lastInner ? /^\s*,/.test(text.slice(lastInner.end, sibling.end)) : syntax === "module",
  };
}
