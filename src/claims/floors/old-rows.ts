import { InputError } from "../../io/input-error.js";
import type { Parse } from "../../io/syntax/parse.js";
import { child, itemsOf, stringOf, type Entry, type Node } from "../../io/syntax/tree.js";
import type { FloorEvidence } from "../../rule/floors/model.js";

/** As much of a row as history needs, whatever else has changed since. */
export interface OldRow {
  /** Absent for a spread or a computed name, which may hide any row. */
  readonly name: string | undefined;
  /** As written. */
  readonly since: string | undefined;
  readonly deprecated: string | undefined;
  readonly removed: string | undefined;
  readonly held: boolean;
  readonly evidence: FloorEvidence | undefined;
  /** Its keywords, joined. Empty for an exempt row. */
  readonly keywords: string;
}

interface TableRevision {
  readonly text: string;
  readonly rows: readonly OldRow[];
  readonly starts: readonly number[];
}

/**
 * Reads one revision of a table after another. Returns undefined for one that is not a table. Neighbours differ in
 * a few rows, so only those are parsed: parsing each whole would take time in the square of the table's age.
 */
export function revisionReader(file: string, parse: Parse): (text: string) => readonly OldRow[] | undefined {
  let last: TableRevision | undefined;

  function entriesOf(text: string): readonly Entry[] | undefined {
    try {
      const [root] = parse({ file, path: "", text });
      return root === undefined && /\.ya?ml$/i.test(file)
        ? []
        : root?.kind === "map"
          ? root.entries
          : undefined;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  function whole(text: string): TableRevision | undefined {
    const entries = entriesOf(text);
    return entries && { text, rows: entries.map(rowOf), starts: entries.map(({ start }) => start) };
  }

  /** Parses the text without the unchanged rows at either end, but for one beside each gap to show that it is clean. */
  function changedPart(text: string, { text: old, rows, starts }: TableRevision): TableRevision | undefined {
    const prefix = sharedLength(old, text, (whole, length) => whole.slice(0, length));
    const suffix = sharedLength(old.slice(prefix), text.slice(prefix), (whole, length) =>
      whole.slice(whole.length - length),
    );
    const from = starts.findLastIndex((start) => start <= prefix) - 1;
    const [top, head, bottom] = [starts[0], starts[Math.max(from, 0)], starts.at(-1)];
    if (top === undefined || head === undefined || bottom === undefined || top > prefix) return undefined;
    const shift = text.length - old.length;
    const unchanged = starts.findIndex((start) => start >= old.length - suffix);
    const to = unchanged === -1 || unchanged + 1 >= starts.length ? starts.length - 1 : unchanged + 1;
    const tail = starts[to] ?? bottom;
    const hasGap = to < starts.length - 1;
    const middle = text.slice(head, hasGap ? tail + shift : undefined);
    const entries = entriesOf(text.slice(0, top) + middle + (hasGap ? old.slice(bottom) : ""));
    if (entries?.[0]?.start !== top || (hasGap && entries.at(-1)?.start !== top + middle.length))
      return undefined;
    const fresh = hasGap ? entries.slice(0, -1) : entries;
    const [before, after] = [Math.max(from, 0), hasGap ? to : starts.length];
    return {
      text,
      rows: rows.slice(0, before).concat(fresh.map(rowOf), rows.slice(after)),
      starts: starts.slice(0, before).concat(
        fresh.map(({ start }) => start - top + head),
        starts.slice(after).map((start) => start + shift),
      ),
    };
  }

  return (text) => {
    // A YAML alias can reach into the rows that would be left out.
    const isSelfContained = !/\.ya?ml$/i.test(file) || !text.includes("*");
    const revision = (last && isSelfContained ? changedPart(text, last) : undefined) ?? whole(text);
    last = revision ?? last;
    return revision?.rows;
  };
}

/** By halving, since comparing slices is far faster than comparing characters. */
function sharedLength(left: string, right: string, end: (text: string, length: number) => string): number {
  let [low, high] = [0, Math.min(left.length, right.length)];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (end(left, middle) === end(right, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function rowOf({ key, value }: Entry): OldRow {
  const pin = (field: string): string | undefined => {
    const node = child(value, field);
    return node && "text" in node ? node.text : undefined;
  };
  const evidence = child(value, "evidence");
  const texts = (field: string): string[] =>
    itemsOf(child(evidence, field)).flatMap((item) => stringOf(item) || []);
  return {
    name: key,
    since: pin("since"),
    deprecated: pin("deprecated"),
    removed: pin("removed"),
    evidence: evidence && { files: texts("file"), texts: texts("text") },
    held: isSet(child(value, "hold")),
    keywords: itemsOf(child(value, "keyword")).map(stringOf).join(),
  };
}

function isSet(node: Node | undefined): boolean {
  return node !== undefined && node.kind !== "null" && !(node.kind === "boolean" && /false/i.test(node.text));
}
