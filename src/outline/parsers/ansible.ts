import { posix } from "node:path";
import type { Range, Source } from "../../io/syntax/source.js";
import { child, type Entry, type Node } from "../../io/syntax/tree.js";
import { parseYaml } from "../../io/syntax/yaml.js";
import type { Doc, FoundDeclaration, DeclarationReader } from "./parsed-declaration.js";

const NESTED = /^(?:options|suboptions|contains)$/;
const STRING = /^\w+\s*=\s*[ru]*("""|''')(?:\\\r?\n)?/i;

/** A document of YAML, and where it starts in its file. */
interface Block {
  readonly name: string;
  readonly root: Node | undefined;
  readonly offset: number;
}

/** A plugin's options and return values, from strings in its Python or from a YAML file beside it. */
export async function load(path: string): Promise<DeclarationReader> {
  if (!/\.py$/i.test(path)) {
    return (source) => {
      if (!/^\uFEFF?DOCUMENTATION:/m.test(source.text)) return [];
      const [root] = parseYaml(source);
      const blocks = ["DOCUMENTATION", "RETURN"].map((name) => ({
        name,
        root: child(root, name),
        offset: 0,
      }));
      return [...plugin(source, blocks)];
    };
  }
  const readPython = await (await import("./python.js")).load();
  return (source) => {
    const code = readPython(source);
    if (!code?.some(({ name }) => name === "DOCUMENTATION")) return code;
    const blocks = code.flatMap((found) => blockIn(source, found) ?? []);
    const documented = [...plugin(source, blocks)];
    if (documented.length === 0) return code;
    // Nobody imports a plugin, so its code is not its API.
    const hidden = new Map<FoundDeclaration | undefined, FoundDeclaration>();
    for (const found of code)
      hidden.set(found, { ...found, parent: hidden.get(found.parent), isVisible: false });
    return [...hidden.values(), ...documented];
  };
}

function blockIn(source: Source, { name, parent, start, end }: FoundDeclaration): Block | undefined {
  const isFragment = parent?.name === "ModuleDocFragment";
  if (!isFragment && (parent !== undefined || (name !== "DOCUMENTATION" && name !== "RETURN")))
    return undefined;
  const [opening, quotes] = STRING.exec(source.text.slice(start, end)) ?? [];
  if (opening === undefined || quotes === undefined) return undefined;
  const offset = start + opening.length;
  const text = source.text.slice(offset, source.text.indexOf(quotes, offset));
  return { name, root: parseYaml({ ...source, text })[0], offset };
}

function* plugin({ file, text }: Source, blocks: readonly Block[]): Generator<FoundDeclaration> {
  const main = blocks.find(({ name }) => name === "DOCUMENTATION");
  if (main?.root?.kind !== "map") return;
  const { start, end } = shifted(main.root, main);
  const { name } = posix.parse(file);
  const parent: FoundDeclaration = {
    ...described(text, main.root, main),
    kind: "plugin",
    name,
    nameStart: start,
    start,
    end,
  };
  yield parent;
  for (const block of blocks) {
    // A scope is the key above, as it is for the line reader.
    if (block.name !== "RETURN") yield* options(text, child(block.root, "options"), "options", parent, block);
    else yield* options(text, block.root, block.offset === 0 ? "RETURN" : "", parent, block);
  }
}

function* options(
  text: string,
  map: Node | undefined,
  scope: string,
  parent: FoundDeclaration,
  block: Block,
): Generator<FoundDeclaration> {
  // An alias's entries are declared at its anchor.
  if (map?.kind !== "map" || map.alias) return;
  for (const entry of map.entries) {
    if (entry.key === undefined) continue;
    const { start, end } = shifted(entry, block);
    const { key: name, value } = entry;
    const option: FoundDeclaration = {
      ...described(text, value, block),
      kind: "option",
      name,
      scope,
      parent,
      nameStart: start,
      start,
      end,
    };
    yield option;
    for (const { key = "", value: inner } of entriesOf(value))
      if (NESTED.test(key)) yield* options(text, inner, key, option, block);
  }
}

function shifted({ start, end }: Range, { offset }: Block): Range {
  return { start: start + offset, end: end + offset };
}

function entriesOf(node: Node): readonly Entry[] {
  return node.kind === "map" && !node.alias ? node.entries : [];
}

function described(
  text: string,
  node: Node,
  block: Block,
): Pick<FoundDeclaration, "doc" | "notes" | "isVisible" | "isDeprecated"> {
  const entries = entriesOf(node);
  return {
    doc: node.kind === "map" && !node.flow ? docOf(text, entries, block) : undefined,
    notes: entries.filter(({ key }) => key === "version_added").map((entry) => shifted(entry, block)),
    isVisible: true,
    isDeprecated: child(node, "deprecated") !== undefined,
  };
}

/** The description and the keys after it, up to any nested options. */
function docOf(text: string, entries: readonly Entry[], block: Block): Doc | undefined {
  const first = entries.findIndex(({ key }) => key === "description" || key === "short_description");
  const nested = entries.findIndex(({ key = "" }, index) => index > first && NESTED.test(key));
  const from = entries[first];
  let last = entries.at(nested === -1 ? -1 : nested - 1)?.value;
  if (from === undefined || last === undefined) return undefined;
  // A block collection's own range runs on over the comments below it.
  while ((last.kind === "map" || last.kind === "list") && !last.flow && !last.alias) {
    const inner: Node | undefined = last.kind === "map" ? last.entries.at(-1)?.value : last.items.at(-1);
    if (inner === undefined) break;
    last = inner;
  }
  const { start, end } = shifted({ start: from.start, end: last.end }, block);
  return { start, end: start + text.slice(start, end).trimEnd().length, syntax: "ansible" };
}
