import picomatch from "picomatch";
import type { FloorDetect } from "./read-detect.js";

export interface Detector {
  readonly name: string;
  readonly detect: FloorDetect;
}

/** Gives the floors that look in a file, by its path from the manifest's folder. */
export function detectorsByFile(
  floors: readonly { readonly name: string; readonly detect?: FloorDetect | undefined }[],
): (inBundle: string) => Detector[] {
  const detectors = floors.flatMap(({ name, detect }) =>
    detect ? [{ name, detect, covers: globTest(detect.files.map(withoutDot)) }] : [],
  );
  return (inBundle) => detectors.filter(({ covers }) => covers(inBundle));
}

export function globTest(globs: readonly string[]): (path: string) => boolean {
  const matcher = (patterns: string[]): ((path: string) => boolean) => picomatch(patterns, { dot: true });
  const includes = matcher(globs.filter((glob) => !glob.startsWith("!")));
  const excluded = globs
    .filter((glob) => glob.startsWith("!"))
    .map((glob) => glob.slice(1).replace(/\/$/, ""));
  // Excluding a folder excludes what is in it.
  const excludes = matcher(excluded.flatMap((glob) => [glob, `${glob}/**`]));
  return (path) => includes(path) && !excludes(path);
}

export function withoutDot(glob: string): string {
  return glob.replace(/^(!?)(?:\.\/)+/, "$1");
}

/** An archive's name for a file, as globs see it: tar writes `./a`, and some zip tools `a\b` or `/a`. */
export function pathInBundle(file: string): string {
  const steps: string[] = [];
  for (const step of file.split(/[\\/]/)) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/");
}
