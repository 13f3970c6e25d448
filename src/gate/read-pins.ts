import type { Coverage } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";
import { readPin } from "../versions/versioning.js";

export interface Pins {
  readonly since: string;
  readonly backports?: readonly string[] | undefined;
}

/** A row's pins as semver. Throws what `fail` returns for one that is not. */
export function readPins(name: string, row: Pins | undefined, fail: (reason: string) => Error): Coverage {
  function read(written: unknown, what: string, reader: (text: string) => string | undefined): string {
    const pin = typeof written === "string" ? reader(written) : undefined;
    if (pin !== undefined) return pin;
    throw fail(
      `The ${what} of ${name}, ${JSON.stringify(written)}, is not a semver string such as "1.5.0". The gate and manifests take no other versions.`,
    );
  }
  const backports = [row?.backports ?? []]
    .flat()
    .map((pin) => read(pin, "backport", (text) => SEMVER.read(text)));
  return {
    since: read(row?.since, "pin", (text) => readPin(text, SEMVER)),
    backports: SEMVER.ascending(backports),
  };
}
