import { highestFloor } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";
import { mismatchOf, ownBuild, readBuild, type Mismatch } from "./admission.js";
import { detectorsByFile } from "./detect/detectors.js";
import { readDetect } from "./detect/read-detect.js";
import type { Detect, RequiredFloor } from "./floor.js";
import { INVALID, requirementAt, requirementLine, requirementPath } from "./manifest.js";
import { invalidMessage, mismatchMessage, unreadableMessage, useMessage } from "./messages.js";
import { readGatePins, type GatePins, type Pins } from "./read-pins.js";
import { isRemovedIn } from "./removal.js";
import { optsIn } from "./requirement.js";
import { judgeUses } from "./upload/judge-uses.js";
import { scanSources, type ParseSource, type Sources } from "./upload/scan-sources.js";

export type RefusalCode = Mismatch | "invalid-requirement" | "unknown-engine-version";

export type Admission =
  | { readonly ok: true }
  | { readonly ok: false; readonly code: RefusalCode; readonly message: string };

export type Validation<Name extends string = string> =
  | { readonly ok: true }
  | {
      readonly ok: false;
      readonly code: "floor-missing" | "floor-too-low" | "floor-removed" | "unreadable-source";
      readonly floor: Name;
      /** The source, by its key in `sources`. */
      readonly file: string;
      readonly message: string;
    }
  | {
      readonly ok: false;
      readonly code: "invalid-requirement";
      readonly floor?: undefined;
      readonly file?: undefined;
      readonly message: string;
    };

type Rows = Readonly<Record<string, Pins & { readonly hold?: string; readonly detect?: Detect }>>;

export interface GateOptions<Table extends Rows> {
  /** The engine's name, as manifests write it under `requires`. */
  readonly engine: string;
  /** This build's version. */
  readonly version: string | undefined;
  readonly floors: Table;
  /** The keys that lead to the requirement in a manifest. By default `["requires", engine]`. */
  readonly path?: readonly string[];
  /** Lets `validate` take any source as text. It gets the text without the lines that `detect.skipLines` matches. */
  readonly parse?: ParseSource | undefined;
}

export interface Gate<Name extends string> {
  /** Whether this build can run the bundle. Another build, such as a runner, is judged by its version alone. */
  admit(manifest: unknown, other?: { readonly version: string | undefined }): Admission;
  /** Whether the manifest's range has every feature that the bundle's sources use. */
  validate(manifest: unknown, sources: Sources): Validation<Name>;
  /** Whether the bundle's range starts where the feature is, and this build has not removed it. */
  enables(floor: Name, manifest: unknown): boolean;
  /** The floor that a bundle which uses all these features must declare. */
  required(floors: Name | readonly Name[]): RequiredFloor<Name> | undefined;
  /** The line of YAML that opts a bundle in to the feature. */
  manifestLine(floor: Name): string;
}

const typeError = (reason: string): Error => new TypeError(reason);

export function createGate<const Table extends Rows>(
  options: GateOptions<Table>,
): Gate<keyof Table & string> {
  const { engine, floors, parse } = options;
  const path = requirementPath(engine, options.path);
  const rows = Object.entries(floors);
  const pins = new Map(rows.map(([name, row]) => [name, readGatePins(name, row, typeError)]));
  const thisBuild = ownBuild(options.version, [...pins.values()]);
  // Compiled at the first upload, since a runner never needs them.
  let detectorsOf: ReturnType<typeof detectorsByFile> | undefined;

  function pinsOf(name: string): GatePins {
    const floor = pins.get(name);
    if (floor === undefined) throw new TypeError(`${JSON.stringify(name)} is not in the floors table.`);
    return floor;
  }

  return {
    admit(manifest, other) {
      const requirement = requirementAt(manifest, path);
      if (requirement === undefined) return { ok: true };
      if (requirement === INVALID) return refuse("invalid-requirement", invalidMessage(path));
      // `manifests.map(gate.admit)` passes an index.
      const isOther = other !== undefined && typeof other !== "number";
      const [which, build] = isOther
        ? (["that", readBuild(other?.version)] as const)
        : (["this", thisBuild] as const);
      if (build === undefined) {
        return refuse(
          "unknown-engine-version",
          `The bundle's requirement cannot be checked, since ${which} build of ${engine} has no semver version.`,
        );
      }
      const mismatch = mismatchOf(requirement, build);
      if (mismatch === undefined) return { ok: true };
      return refuse(mismatch, mismatchMessage(mismatch, requirement, build, engine, which));
    },
    validate(manifest, sources) {
      detectorsOf ??= detectorsByFile(
        rows.map(([name, { detect }]) => ({ name, detect: detect && readDetect(name, detect, typeError) })),
      );
      const requirement = requirementAt(manifest, path);
      if (requirement === INVALID) return refuse("invalid-requirement", invalidMessage(path));
      const scan = scanSources(sources, detectorsOf, parse);
      if ("reason" in scan) {
        const { floor, file, reason } = scan;
        return { ...refuse("unreadable-source", unreadableMessage(file, reason)), floor, file };
      }
      const uses = scan.uses.map((use) => ({ ...use, ...pinsOf(use.floor) }));
      const problem = judgeUses(requirement, uses, thisBuild?.version);
      if (problem === undefined) return { ok: true };
      const { floor, file } = problem.used;
      return { ...refuse(problem.code, useMessage(problem, engine, path)), floor, file };
    },
    enables(name, manifest) {
      const floor = pinsOf(name);
      const requirement = requirementAt(manifest, path);
      return (
        requirement !== INVALID &&
        optsIn(requirement, floor) &&
        !isRemovedIn(thisBuild?.version, floor.removed)
      );
    },
    required: (names) =>
      highestFloor(
        (typeof names === "string" ? [names] : names).map((floor) => ({ since: pinsOf(floor).since, floor })),
        SEMVER,
      ),
    manifestLine: (floor) => requirementLine(path, pinsOf(floor).since),
  };
}

function refuse<const Code>(code: Code, message: string): { ok: false; code: Code; message: string } {
  return { ok: false, code, message };
}
