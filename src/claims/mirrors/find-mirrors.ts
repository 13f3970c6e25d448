import { errorAt, lineAround, type Source } from "../../io/syntax/source.js";
import type { Mirror } from "../../rule/mirrors/model.js";
import { SEMVER } from "../../versions/semver.js";
import { readPin } from "../../versions/versioning.js";

/** Enough to tell that a file is worth a closer look. */
export const MARKER_START = /floor:[ \t]?[^\s"']/i;

const NAME = String.raw`[\p{L}\d_$]+(?:(?:[./-]|::?)[\p{L}\d_$]+){0,20}`;
const MARKER = new RegExp(String.raw`(?<![\w$])(floor:[ \t]?)(${NAME})`, "giu");
const COPY =
  /(?<![a-zA-Z\d]|\d\.)[vV]?\d+\.\d+(?:\.\d+(?:-[a-zA-Z\d]+(?:[.-][a-zA-Z\d]+){0,20})?)?(?![a-zA-Z\d]|\.\d)|(?<![\w-])(?:v?next|vNext)(?![.-]?\w)/g;

/** The copies in a file: for each `floor:NAME` marker, the version or `next` nearest before it on its line. */
export function findMirrors(source: Source, names: ReadonlySet<string>): Mirror[] {
  const mirrors: Mirror[] = [];
  let previousMarkerEnd = 0;
  for (const { 0: marker, 1: opening, 2: floor = "", index } of source.text.matchAll(MARKER)) {
    // "Floor: zip" is a marker typed loosely, where "floor: 3" is just code.
    const isExact = opening === "floor:";
    if (!isExact && !names.has(floor)) continue;
    const from = Math.max(previousMarkerEnd, lineAround(source, index).start);
    previousMarkerEnd = index + marker.length;
    const copy = [...source.text.slice(from, index).matchAll(COPY)].at(-1);
    if (copy === undefined && !isExact) continue;
    const since = copy && readPin(copy[0].replace(/^v/i, ""), SEMVER);
    if (copy === undefined || since === undefined) {
      throw errorAt(source, index, `the marker ${marker} has no version or "next" before it on its line.`);
    }
    const start = from + copy.index;
    mirrors.push({ floor, since, at: { source, start, end: start + copy[0].length } });
  }
  return mirrors;
}
