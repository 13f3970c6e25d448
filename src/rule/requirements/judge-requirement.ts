import { highestFloor, reaches } from "../../versions/semver-pins.js";
import { placeOf, type Finding } from "../finding.js";
import type { Manifest, TableFloor, Use } from "../model.js";
import { moveRequirement } from "./move-requirement.js";

/** The use that asks for the highest floor. */
export function neededBy(
  uses: readonly Use[],
  floors: readonly TableFloor[],
): (Use & { since: string }) | undefined {
  const useOf = new Map(uses.map((use) => [use.floor, use]));
  return highestFloor(
    floors.flatMap(({ name, since }) => {
      const use = useOf.get(name);
      return use === undefined ? [] : [{ ...use, since }];
    }),
  );
}

export function judgeManifest(manifest: Manifest, floors: readonly TableFloor[]): Finding[] {
  const unreadable = manifest.unreadable.map(({ file, line, reason }): Finding => ({
    code: "unreadable-source",
    file,
    line,
    message: `This file cannot be checked for the floors it needs: ${reason}`,
    fix: `mend the file, or leave it out of the floor's "detect.files"`,
  }));
  const finding = judgeRequirement(manifest, floors);
  return finding === undefined ? unreadable : [finding, ...unreadable];
}

function judgeRequirement(
  { source, key, declared, uses }: Manifest,
  floors: readonly TableFloor[],
): Finding | undefined {
  if (declared !== undefined && declared.floor === undefined) {
    return {
      code: "invalid-requirement",
      ...placeOf(declared.at),
      message: `${key} is not a semver range that any version satisfies, so an engine will refuse this bundle.`,
      fix: `write a range such as ">= 1.5.0", or ">= next"`,
    };
  }
  const needed = neededBy(uses, floors);
  if (needed === undefined || reaches(declared?.floor, needed.since)) return undefined;
  const { floor, since: expected } = needed;
  const use = `${needed.file}:${needed.line} uses ${floor} (${JSON.stringify(needed.text)}), which needs ">= ${expected}"`;
  const fix = "release-floors validate --fix";
  if (declared === undefined) {
    const message = `${use}, but this manifest has no ${key}.`;
    return { code: "floor-missing", floor, file: source.file, line: 1, message, fix, expected };
  }
  return {
    code: "floor-too-low",
    floor,
    ...placeOf(declared.at),
    message: `${use}, but ${key} admits ${declared.floor}.`,
    fix: moveRequirement(declared.text, expected)
      ? fix
      : `write ">= ${expected}" yourself: this range's upper bound cannot stay`,
    expected,
  };
}
