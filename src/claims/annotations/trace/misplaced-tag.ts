import type { VersionValue } from "../../../rule/annotations/statement.js";
import { keyOf } from "../parse/value.js";
import type { Inquiry } from "./archive.js";
import { FACTS } from "./facts.js";
import type { Past } from "./past.js";

/** Returns the version if its tag's files do not state it, though those of the tags on either side state theirs. */
export function* ifMisplaced(past: Past, version: string | undefined): Inquiry<string | undefined> {
  if (version === undefined) return undefined;
  const { main } = past.line.facts;
  const place = main.indexOf(version);
  const neighbours = [main[place - 1] ?? [], main[place + 1] ?? []].flat();
  if (place === -1 || neighbours.length === 0 || (yield* statesItself(past, version))) return undefined;
  if (!(yield* past.inVersionFiles(version, FACTS.stated()))) return undefined;
  for (const neighbour of neighbours) if (!(yield* statesItself(past, neighbour))) return undefined;
  return version;
}

/** Returns the version if its tag's files state this value instead, so that it may have been published as that. */
export function* ifStates(
  past: Past,
  version: string | undefined,
  { key }: VersionValue,
): Inquiry<string | undefined> {
  if (version === undefined || (yield* statesItself(past, version))) return undefined;
  return (yield* past.inVersionFiles(version, FACTS.stated(key))) ? version : undefined;
}

function statesItself(past: Past, version: string): Inquiry<boolean> {
  return past.inVersionFiles(version, FACTS.stated(keyOf(past.line.numbers(version).join("."))));
}
