import { posix } from "node:path";
import { useFinder } from "../claims/requirements/bundle-uses.js";
import type { Floors, RequiredFloor } from "../gate/floor.js";
import { readPins } from "../gate/read-pins.js";
import { compilePattern } from "../io/config/values.js";
import { InputError } from "../io/input-error.js";
import type { FloorDetect } from "../rule/floors/model.js";
import type { Use } from "../rule/requirements/model.js";
import { highestFloor } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";

/**
 * The floor that a bundle needs, for one that is not on disk: a push being admitted, or a scaffold. `sources` maps
 * each path under the manifest's folder to its text. Rejects if a source cannot be read.
 */
export async function requiredFloor(
  floors: Floors,
  sources: Readonly<Record<string, string>>,
): Promise<(RequiredFloor & Use) | undefined> {
  const detectors = Object.entries(floors).map(([name, { detect }]) => ({
    name,
    detect: detect && detectOf(name, detect),
  }));
  const files = Object.entries(sources).map(([file, text]) => ({
    // tar writes `./agent.yaml`, and some zip tools write backslashes or a leading slash.
    inBundle: posix.normalize(file.replaceAll("\\", "/")).replace(/^\//, ""),
    read: () => ({ file, path: "", text }),
  }));
  const { uses, unreadable } = await useFinder(detectors)(files);
  const [problem] = unreadable;
  if (problem !== undefined) throw new InputError(problem.reason, problem.file, problem.line);
  return highestFloor(
    uses.map((use) => ({
      ...use,
      since: readPins(use.floor, floors[use.floor], (reason) => new InputError(reason)).since,
    })),
    SEMVER,
  );
}

function detectOf(name: string, detect: NonNullable<Floors[string]["detect"]>): FloorDetect {
  const files = [detect.files].flat();
  if (!("pattern" in detect)) return { files, keys: [detect.keys].flat(), values: [detect.values].flat() };
  return { files, pattern: compilePattern(detect.pattern, (reason) => new InputError(`${name}: ${reason}`)) };
}
