import { errorAt, lineAround, type Source, type Span } from "../../io/syntax/source.js";
import type { Mirror } from "../../rule/mirrors/model.js";
import type { Coverage } from "../../versions/coverage.js";
import type { Versioning } from "../../versions/versioning.js";
import { findCandidates, type MirrorCandidate } from "./candidates.js";

export interface MirrorQuery {
  readonly floors: ReadonlyMap<string, Coverage>;
  readonly versions: Versioning;
  /** Whether this project released a version, or is releasing it. */
  isRelease(version: string): boolean;
}

/** Enough to tell that a file is worth a closer look. */
export const MARKER_START = /floor:[ \t]?[^\s"']/i;

const NAME = String.raw`[\p{L}\d_$]+(?:(?:[./-]|::?)[\p{L}\d_$]+){0,20}`;
const MARKER = new RegExp(String.raw`(?<![\w$])(floor:[ \t]?)(${NAME})`, "giu");

/** For each `floor:NAME` marker, the copy that comes before it on its line. */
export function findMirrors(source: Source, query: MirrorQuery): Omit<Mirror, "listedAs">[] {
  const mirrors: Omit<Mirror, "listedAs">[] = [];
  let previousEnd = 0;
  for (const { 0: written, 1: opening, 2: floor = "", index } of source.text.matchAll(MARKER)) {
    // "Floor: zip" is a marker typed loosely, where "floor: 3" is just code.
    const isExact = opening === "floor:";
    const row = query.floors.get(floor);
    if (!isExact && row === undefined) continue;
    const from = Math.max(previousEnd, lineAround(source, index).start);
    previousEnd = index + written.length;
    const text = source.text.slice(from, index);
    const pins = row ? [row.since, ...row.backports] : [];
    const candidates = findCandidates(
      text,
      query.versions,
      (value) => pins.includes(value) || query.isRelease(value),
    );
    if (candidates.length === 0 && !isExact) continue;
    if (candidates.length === 0 && !/\bnext\b/.test(text))
      throw errorAt(source, index, `the marker ${written} has no version or "next" before it on its line.`);

    const chosen = choose(candidates, pins, query);
    const [copy] = chosen;
    // No release can be written into a series such as 1.5.x.
    const isRewritable =
      copy !== undefined && chosen.length === 1 && !/^\.[x*](?!\w)/i.test(text.slice(copy.end));
    const span = (start: number, end: number): Span => ({ source, start, end });
    mirrors.push({
      floor,
      since: chosen.every(({ value }) => value === copy?.value) ? copy?.value : undefined,
      at: isRewritable ? span(from + copy.start, from + copy.end) : span(index, previousEnd),
      isRewritable,
      candidates: candidates.map(({ start, end }) => text.slice(start, end)),
    });
  }
  return mirrors;
}

/** The candidates that equal the pin, or else the only one, or else those that are releases of ours. */
function choose(
  all: readonly MirrorCandidate[],
  pins: readonly string[],
  query: MirrorQuery,
): readonly MirrorCandidate[] {
  const candidates = all.some(({ isUpperBound }) => !isUpperBound)
    ? all.filter(({ isUpperBound }) => !isUpperBound)
    : all;
  for (const pin of pins) {
    const equal = candidates.filter(({ value }) => value === pin);
    if (equal.length > 0) return equal;
  }
  return candidates.length === 1 ? candidates : candidates.filter(({ value }) => query.isRelease(value));
}
