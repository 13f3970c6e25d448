import { errorAt, type Source } from "../../io/syntax/source.js";
import { itemsOf, refuseDuplicateKeys, type Entry, type Node } from "../../io/syntax/tree.js";
import { valueSpan, type ValueSpan } from "../../io/syntax/value-span.js";
import { ENDS, type FloorEvidence, type TableFloor } from "../../rule/floors/model.js";
import { disorderIn } from "../../rule/floors/pins.js";
import { NEXT, readPin, type Versioning } from "../../versions/versioning.js";
import { parseDetect } from "./parse-detect.js";

const FLOOR_FIELDS = [
  "since",
  "backports",
  "deprecated",
  "removed",
  "removeBy",
  "keyword",
  "exempt",
  "hold",
  "evidence",
  "mirrors",
  "detect",
] as const;
const NEVER_RUN = "The table is parsed and never run, so write it out.";

/** Reads today's table, and refuses anything in it that is not understood. */
export function parseFloors(source: Source, root: Node, versions: Versioning): TableFloor[] {
  refuseDuplicateKeys(source, root);
  return entriesOf(source, root, "the table").map(({ key, start, value }) => {
    if (key.trim() === "") throw errorAt(source, start, "a floor needs a name.");
    return parseFloor(source, key, start, value, versions);
  });
}

function parseFloor(
  source: Source,
  name: string,
  start: number,
  node: Node,
  versions: Versioning,
): TableFloor {
  const {
    since: pin,
    backports,
    keyword,
    exempt,
    hold,
    evidence,
    mirrors,
    detect,
    ...ends
  } = fieldsOf(source, node, name, FLOOR_FIELDS);
  if (pin === undefined) throw errorAt(source, start, `${name} has no "since". Write a version or "next".`);
  if (node.alias) throw errorAt(source, node.start, `the pin of ${name} is computed. ${NEVER_RUN}`);
  const { value: since, at } = parsePin(source, pin, `the pin of ${name}`, versions);
  if ((keyword === undefined) === (exempt === undefined)) {
    const has = keyword === undefined ? `neither "keyword" nor "exempt"` : `both "keyword" and "exempt"`;
    throw errorAt(
      source,
      start,
      `${name} has ${has}. Give a word that its release notes contain, or else the reason there is none.`,
    );
  }
  if (exempt !== undefined) textIn(source, exempt, `"exempt" of ${name}`);
  if (hold !== undefined) textIn(source, hold, `"hold" of ${name}`);
  if (hold !== undefined && since !== NEXT) {
    throw errorAt(source, pin.start, `${name} is on hold, so its pin must be "next", not ${since}.`);
  }
  const ended = ENDS.find((end) => ends[end]);
  if (hold !== undefined && ended !== undefined)
    throw errorAt(source, hold.start, `${name} is on hold, so no release has it, and it cannot be ${ended}.`);
  const [deprecated, removed, removeBy] = [...ENDS, "removeBy" as const].map(
    (field) =>
      ends[field] && parsePin(source, ends[field], `"${field}" of ${name}`, versions, field !== "removeBy"),
  );
  const floor: TableFloor = {
    name,
    since,
    at,
    deprecated: deprecated?.value,
    removed: removed?.value,
    removeBy: removeBy?.value,
    endsAt: { deprecated: deprecated?.at, removed: removed?.at, removeBy: removeBy?.at },
    keywords: keyword ? textsIn(source, keyword, `"keyword" of ${name}`) : [],
    held: hold !== undefined,
    backports: parseBackports(source, backports, name, since, versions),
    mirrors: mirrors ? textsIn(source, mirrors, `"mirrors" of ${name}`) : [],
    node,
    evidence: evidence && parseEvidence(source, evidence, `the evidence of ${name}`),
    detect: detect && parseDetect(source, detect, name),
  };
  const { earlier, later } = disorderIn(floor, versions) ?? {};
  if (earlier === undefined || later === undefined) return floor;
  const order = `"${later}" of ${name}, ${floor[later]}, must come after its "${earlier}", ${floor[earlier]}.`;
  const advice =
    later === "removed" && earlier === "since" ? ` If the feature is back, take out "removed".` : "";
  throw errorAt(source, ends[later]?.start ?? start, order + advice);
}

function parsePin(
  source: Source,
  node: Node,
  what: string,
  versions: Versioning,
  mayBeNext = true,
): { readonly value: string; readonly at: ValueSpan } {
  if (node.kind === "code" || node.alias)
    throw errorAt(source, node.start, `${what} is computed. ${NEVER_RUN}`);
  const value = "text" in node ? readPin(node.text, versions) : undefined;
  if (value !== undefined && "text" in node && (mayBeNext || value !== NEXT))
    return { value, at: valueSpan(source, node) };
  const written = "text" in node ? `, ${JSON.stringify(node.text)},` : "";
  const example = `Write one such as "1.5.0"${mayBeNext ? `, or "next"` : ""}.`;
  throw errorAt(source, node.start, `${what}${written} is not a version. ${example}`);
}

function parseBackports(
  source: Source,
  node: Node | undefined,
  name: string,
  since: string,
  versions: Versioning,
): string[] {
  const backports = itemsOf(node).map((item) => {
    const version = "text" in item && !item.alias && !node?.alias ? versions.read(item.text) : undefined;
    if (version === undefined)
      throw errorAt(
        source,
        item.start,
        `"backports" of ${name} must be a list of versions, such as ["1.4.2"].`,
      );
    if (versions.compare(version, since) >= 0)
      throw errorAt(
        source,
        item.start,
        `the backport ${version} of ${name} is not below its pin, ${since}. Remove it.`,
      );
    return version;
  });
  return versions.ascending(new Set(backports));
}

function parseEvidence(source: Source, node: Node, what: string): FloorEvidence {
  const { file, text } = fieldsOf(source, node, what, ["file", "text"]);
  if (file === undefined) throw errorAt(source, node.start, `${what} has no "file".`);
  return {
    files: textsIn(source, file, `"file" in ${what}`),
    texts: text ? textsIn(source, text, `"text" in ${what}`) : [],
  };
}

function entriesOf(source: Source, node: Node, what: string): (Entry & { key: string })[] {
  if (node.kind === "code") throw errorAt(source, node.start, `${what} is computed. ${NEVER_RUN}`);
  if (node.kind !== "map") throw errorAt(source, node.start, `${what} must be an object.`);
  return node.entries.map(({ key, ...entry }) => {
    if (key === undefined)
      throw errorAt(source, entry.start, `${what} has a spread or a computed name. ${NEVER_RUN}`);
    return { key, ...entry };
  });
}

function fieldsOf<Field extends string>(
  source: Source,
  node: Node,
  what: string,
  known: readonly Field[],
): Partial<Record<Field, Node>> {
  const fields: Partial<Record<Field, Node>> = {};
  for (const { key, start, value } of entriesOf(source, node, what)) {
    const field = known.find((name) => name === key);
    if (field === undefined) {
      throw errorAt(
        source,
        start,
        `unknown field ${JSON.stringify(key)} in ${what}. The fields are ${known.join(", ")}.`,
      );
    }
    fields[field] = value;
  }
  return fields;
}

function textIn(source: Source, node: Node, what: string): string {
  if (node.kind === "code") throw errorAt(source, node.start, `${what} is not a plain string. ${NEVER_RUN}`);
  if (node.kind !== "string") throw errorAt(source, node.start, `${what} must be a string.`);
  if (node.text.trim() === "") throw errorAt(source, node.start, `${what} is empty.`);
  return node.text;
}

function textsIn(source: Source, node: Node, what: string): string[] {
  const items = itemsOf(node);
  if (items.length === 0) throw errorAt(source, node.start, `${what} is an empty list.`);
  return items.map((item) => textIn(source, item, what));
}
