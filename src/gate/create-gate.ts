import satisfies from "semver/functions/satisfies.js";
import aboveRange from "semver/ranges/gtr.js";
import { highestFloor } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";
import { NEXT, readPin } from "../versions/versioning.js";
import type { RequiredFloor } from "./floor.js";
import { reaches, readRequirement, type Requirement } from "./requirement.js";

export type RefusalCode =
  | "requires-newer-engine"
  | "unsupported-engine"
  | "invalid-requirement"
  | "unknown-engine-version";

export type Admission =
  | { readonly ok: true }
  | { readonly ok: false; readonly code: RefusalCode; readonly message: string };

type Pins = Readonly<Record<string, { readonly since: string; readonly hold?: string }>>;

export interface GateOptions<Table extends Pins> {
  /** The engine's name, as manifests write it under `requires`. */
  readonly engine: string;
  /** This build's version. */
  readonly version: string | undefined;
  readonly floors: Table;
  /** The keys that lead to the requirement in a manifest. By default `["requires", engine]`. */
  readonly path?: readonly string[];
}

export interface Gate<Name extends string> {
  /** Whether this build can run the bundle. */
  admit(manifest: unknown): Admission;
  /** Whether the bundle's own declared floor reaches the feature's. */
  enables(floor: Name, manifest: unknown): boolean;
  /** The floor that a bundle which uses all these features must declare. */
  required(floors: readonly Name[]): RequiredFloor<Name> | undefined;
  /** The line of YAML that opts a bundle in to the feature. */
  manifestLine(floor: Name): string;
}

const INVALID = Symbol("invalid");
const WITH_PRERELEASES = { includePrerelease: true };

export function createGate<const Table extends Pins>(
  options: GateOptions<Table>,
): Gate<keyof Table & string> {
  const { engine, floors, path = ["requires", engine] } = options;
  const version = typeof options.version === "string" ? SEMVER.read(options.version) : undefined;

  function sinceOf(name: string): string {
    if (!Object.hasOwn(floors, name))
      throw new TypeError(`${JSON.stringify(name)} is not in the floors table.`);
    const written = floors[name]?.since;
    const since = typeof written === "string" ? readPin(written, SEMVER) : undefined;
    if (since === undefined) {
      throw new TypeError(`The pin of ${JSON.stringify(name)} must be a string: a version or "next".`);
    }
    return since;
  }

  const unheldPins = Object.keys(floors)
    .filter((name) => floors[name]?.hold === undefined)
    .map(sinceOf);

  function judge({ lowest, range }: Requirement, build: string): Admission {
    const pending = unheldPins.filter((pin) => SEMVER.compare(pin, build) > 0);
    if (range === undefined) {
      if (pending.length > 0) return { ok: true };
      return refuse(
        "requires-newer-engine",
        `This bundle needs an unreleased ${engine} (">= next"), and this is ${engine} ${build}.`,
      );
    }
    const runsIt = reaches(build, lowest)
      ? satisfies(build, range, WITH_PRERELEASES)
      : pending.some((pin) => pin !== NEXT && reaches(pin, lowest));
    if (runsIt) return { ok: true };
    const mismatch = `This bundle needs ${engine} ${JSON.stringify(range)}, and this is ${engine} ${build}.`;
    return reaches(build, lowest) && aboveRange(build, range, WITH_PRERELEASES)
      ? refuse("unsupported-engine", `${mismatch} Update the bundle, or run it on an older ${engine}.`)
      : refuse("requires-newer-engine", `${mismatch} Upgrade ${engine} to run it.`);
  }

  return {
    admit(manifest) {
      const requirement = requirementAt(manifest, path);
      if (requirement === undefined) return { ok: true };
      if (requirement === INVALID) {
        return refuse(
          "invalid-requirement",
          `The manifest's ${path.join(".")} must be a string that holds a semver range, such as ">= 1.5.0".`,
        );
      }
      if (version !== undefined) return judge(requirement, version);
      return refuse(
        "unknown-engine-version",
        `This build of ${engine} has no semver version, so the bundle's requirement cannot be checked.`,
      );
    },
    enables(floor, manifest) {
      const requirement = requirementAt(manifest, path);
      return reaches(requirement === INVALID ? undefined : requirement?.lowest, sinceOf(floor));
    },
    required: (names) =>
      highestFloor(
        names.map((floor) => ({ since: sinceOf(floor), floor })),
        SEMVER,
      ),
    manifestLine: (floor) =>
      path.reduceRight(
        (value, key, depth) => {
          const entry = `${/^[\w.-]+$/.test(key) ? key : JSON.stringify(key)}: ${value}`;
          return depth === 0 ? entry : `{ ${entry} }`;
        },
        `">= ${sinceOf(floor)}"`,
      ),
  };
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
