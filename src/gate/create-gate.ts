import { highestFloor, type Coverage } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";
import { mismatchOf, ownBuild, readBuild, type Mismatch } from "./admission.js";
import type { RequiredFloor } from "./floor.js";
import { readGatePins, type Pins } from "./read-pins.js";
import { optsIn, readRequirement, type Requirement } from "./requirement.js";

export type RefusalCode = Mismatch | "invalid-requirement" | "unknown-engine-version";

export type Admission =
  | { readonly ok: true }
  | { readonly ok: false; readonly code: RefusalCode; readonly message: string };

type Rows = Readonly<Record<string, Pins & { readonly hold?: string }>>;

export interface GateOptions<Table extends Rows> {
  /** The engine's name, as manifests write it under `requires`. */
  readonly engine: string;
  /** This build's version. */
  readonly version: string | undefined;
  readonly floors: Table;
  /** The keys that lead to the requirement in a manifest. By default `["requires", engine]`. */
  readonly path?: readonly string[];
}

export interface Gate<Name extends string> {
  /** Whether this build can run the bundle. Another build, such as a runner, is judged by its version alone. */
  admit(manifest: unknown, other?: { readonly version: string | undefined }): Admission;
  /** Whether every release in the bundle's range has the feature. */
  enables(floor: Name, manifest: unknown): boolean;
  /** The floor that a bundle which uses all these features must declare. */
  required(floors: Name | readonly Name[]): RequiredFloor<Name> | undefined;
  /** The line of YAML that opts a bundle in to the feature. */
  manifestLine(floor: Name): string;
}

const INVALID = Symbol("invalid");

export function createGate<const Table extends Rows>(
  options: GateOptions<Table>,
): Gate<keyof Table & string> {
  const { engine, floors } = options;
  const path = pathOf(options);
  const pins = new Map(
    Object.entries(floors).map(([name, row]) => [
      name,
      readGatePins(name, row, (reason) => new TypeError(reason)),
    ]),
  );
  const thisBuild = ownBuild(options.version, [...pins.values()]);

  function pinsOf(name: string): Coverage {
    const floor = pins.get(name);
    if (floor === undefined) throw new TypeError(`${JSON.stringify(name)} is not in the floors table.`);
    return floor;
  }

  return {
    admit(manifest, other) {
      const requirement = requirementAt(manifest, path);
      if (requirement === undefined) return { ok: true };
      if (requirement === INVALID) {
        return refuse(
          "invalid-requirement",
          `The manifest's ${path.join(".")} must be a string with a semver range, such as ">= 1.5.0".`,
        );
      }
      // `manifests.map(gate.admit)` passes an index.
      const isOther = other !== undefined && typeof other !== "number";
      const [which, build] = isOther ? ["that", readBuild(other?.version)] : ["this", thisBuild];
      if (build === undefined) {
        return refuse(
          "unknown-engine-version",
          `The bundle's requirement cannot be checked, since ${which} build of ${engine} has no semver version.`,
        );
      }
      const mismatch = mismatchOf(requirement, build);
      if (mismatch === undefined) return { ok: true };
      const found = `and ${which} is ${engine} ${build.version}.`;
      if (requirement.range === undefined)
        return refuse(mismatch, `This bundle needs an unreleased ${engine} (">= next"), ${found}`);
      const advice =
        mismatch === "unsupported-engine"
          ? `Update the bundle, or run it on an older ${engine}.`
          : `Upgrade ${engine} to run it.`;
      return refuse(
        mismatch,
        `This bundle needs ${engine} ${JSON.stringify(requirement.range)}, ${found} ${advice}`,
      );
    },
    enables(floor, manifest) {
      const requirement = requirementAt(manifest, path);
      return optsIn(requirement === INVALID ? undefined : requirement, pinsOf(floor));
    },
    required: (names) =>
      highestFloor(
        (typeof names === "string" ? [names] : names).map((floor) => ({ since: pinsOf(floor).since, floor })),
        SEMVER,
      ),
    manifestLine: (floor) =>
      path.reduceRight(
        (value, key, depth) => {
          const entry = `${/^[\w.-]+$/.test(key) ? key : JSON.stringify(key)}: ${value}`;
          return depth === 0 ? entry : `{ ${entry} }`;
        },
        `">= ${pinsOf(floor).since}"`,
      ),
  };
}

/** A path that leads nowhere would admit every bundle. */
function pathOf({ engine, path = ["requires", engine] }: GateOptions<Rows>): readonly string[] {
  const written: unknown = path;
  const keys = typeof written === "string" && !written.includes(".") ? [written] : written;
  if (Array.isArray(keys) && keys.length > 0 && keys.every((key) => typeof key === "string")) return keys;
  throw new TypeError(
    `The gate needs the engine's name, or a path that is a list of keys such as ["requires", "acme"].`,
  );
}

function refuse(code: RefusalCode, message: string): Admission {
  return { ok: false, code, message };
}

function requirementAt(manifest: unknown, path: readonly string[]): Requirement | typeof INVALID | undefined {
  let value = manifest;
  for (const key of path) {
    if (value === undefined || value === null) return undefined;
    if (Object.prototype.toString.call(value) !== "[object Object]") return INVALID;
    value = Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined;
  }
  if (value === undefined) return undefined;
  // A number is refused because YAML has already turned 1.10 into 1.1.
  return (typeof value === "string" ? readRequirement(value) : undefined) ?? INVALID;
}
