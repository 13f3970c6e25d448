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
  const statesItself = (release: string): Inquiry<boolean> =>
    past.inVersionFiles(release, FACTS.stated(keyOf(past.line.numbers(release).join("."))));
  if (place === -1 || neighbours.length === 0 || (yield* statesItself(version))) return undefined;
  if (!(yield* past.inVersionFiles(version, FACTS.stated()))) return undefined;
  for (const neighbour of neighbours) if (!(yield* statesItself(neighbour))) return undefined;
  return version;
}
