import type { Coverage } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";
import { readPin } from "../versions/versioning.js";

export interface Pins {
  readonly since: string;
  readonly backports?: readonly string[] | undefined;
  readonly deprecated?: string | undefined;
  readonly removed?: string | undefined;
}

/** All that the gate knows of a floor's releases. */
export interface GatePins extends Coverage {
  readonly deprecated: string | undefined;
  readonly removed: string | undefined;
  readonly held: boolean;
}

type RejectPin = (reason: string) => Error;

/** A row's pins as semver. Throws what `fail` returns for one that is not. */
export function readPins(name: string, row: Pins | undefined, fail: RejectPin): Coverage {
  const backports = [row?.backports ?? []]
    .flat()
    .map((pin) => read(pin, `backport of ${name}`, fail, (text) => SEMVER.read(text)));
  return { since: read(row?.since, `pin of ${name}`, fail), backports: SEMVER.ascending(backports) };
}

export function readGatePins(
  name: string,
  row: Pins & { readonly hold?: string },
  fail: RejectPin,
): GatePins {
  const end = (field: "deprecated" | "removed"): string | undefined =>
    row[field] === undefined ? undefined : read(row[field], `"${field}" pin of ${name}`, fail);
  return {
    ...readPins(name, row, fail),
    deprecated: end("deprecated"),
    removed: end("removed"),
    held: row.hold !== undefined,
  };
}

function read(
  written: unknown,
  what: string,
  fail: RejectPin,
  reader = (text: string): string | undefined => readPin(text, SEMVER),
): string {
  const pin = typeof written === "string" ? reader(written) : undefined;
  if (pin !== undefined) return pin;
  throw fail(
    `The ${what}, ${JSON.stringify(written)}, is not a semver string such as "1.5.0". The gate and manifests take no other versions.`,
  );
}
