import { useFinder } from "../claims/requirements/bundle-uses.js";
import { pathInBundle } from "../gate/detect/detectors.js";
import { readDetect } from "../gate/detect/read-detect.js";
import type { Floors, RequiredFloor } from "../gate/floor.js";
import { readPins } from "../gate/read-pins.js";
import { InputError } from "../io/input-error.js";
import type { Use } from "../rule/requirements/model.js";
import { highestFloor } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";

const inputError = (reason: string): Error => new InputError(reason);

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
    detect: detect && readDetect(name, detect, inputError),
  }));
  const files = Object.entries(sources).map(([file, text]) => ({
    inBundle: pathInBundle(file),
    read: () => ({ file, path: "", text }),
  }));
  const { uses, unreadable } = await useFinder(detectors)(files);
  const [problem] = unreadable;
  if (problem !== undefined) throw new InputError(problem.reason, problem.file, problem.line);
  return highestFloor(
    uses.map((use) => ({
      ...use,
      since: readPins(use.floor, floors[use.floor], inputError).since,
    })),
    SEMVER,
  );
}
