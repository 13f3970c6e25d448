import { LIMITS, tooLarge } from "../limits.js";
import { CONFLICT_MARKER, CONFLICT_REASON, errorAt, type Source } from "./source.js";
import type { Node, Syntax } from "./tree.js";

/** Returns one node for each document, and none for an empty file. */
export type Parse = (source: Source) => Node[];

/** Loads only the parser that is asked for: each costs a noticeable part of a run. */
export async function loadParser(syntax: Syntax, exportName = "default"): Promise<Parse> {
  const parse = await importParser(syntax, exportName);
  return (source) => {
    if (source.text.length > LIMITS.parsedBytes) throw tooLarge(source.file, LIMITS.parsedBytes);
    const conflict = CONFLICT_MARKER.exec(source.text);
    if (conflict !== null) throw errorAt(source, conflict.index, CONFLICT_REASON);
    return parse(source);
  };
}

async function importParser(syntax: Syntax, exportName: string): Promise<Parse> {
  if (syntax === "json") return (await import("./json.js")).parseJson;
  if (syntax === "yaml") return (await import("./yaml.js")).parseYaml;
  const { parseModule } = await import("./module.js");
  return (source) => parseModule(source, exportName);
}

export function onlyDocument(source: Source, [first, second]: readonly Node[]): Node | undefined {
  if (second !== undefined)
    throw errorAt(source, second.start, "a second YAML document starts here. Keep one.");
  return first;
}
