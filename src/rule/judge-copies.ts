import { textOf } from "../io/syntax/source.js";
import { placeOf, repinCommand, type Finding } from "./finding.js";
import type { Mirror, Placeholder, TableFloor } from "./model.js";

export function judgeMirrors(mirrors: readonly Mirror[], floors: readonly TableFloor[]): Finding[] {
  const pins = new Map(floors.map(({ name, since }) => [name, since]));
  return mirrors.flatMap(({ floor, since, at }): Finding[] => {
    const expected = pins.get(floor);
    if (expected === since) return [];
    if (expected === undefined) {
      const message = `This line is marked as a copy of ${floor}, but the table has no such floor.`;
      return [
        {
          code: "unknown-floor",
          floor,
          ...placeOf(at),
          message,
          fix: "correct the name, or remove the marker",
        },
      ];
    }
    const message = `This copy of ${floor} says ${since}, but the table says ${expected}.`;
    return [{ code: "mirror-drift", floor, ...placeOf(at), message, fix: repinCommand(floor), expected }];
  });
}

export function judgePlaceholders(placeholders: readonly Placeholder[]): Finding[] {
  return placeholders.flatMap(({ at, shippedIn }): Finding[] => {
    if (shippedIn === undefined) return [];
    const message = `${JSON.stringify(textOf(at))} was never stamped, and its line already shipped in ${shippedIn}.`;
    return [
      {
        code: "placeholder-shipped",
        ...placeOf(at),
        message,
        fix: "release-floors repin",
        expected: shippedIn,
      },
    ];
  });
}
