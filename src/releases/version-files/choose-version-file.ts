import { InputError } from "../../io/input-error.js";
import { byNumbers, isSuccessor, type Parts } from "../../versions/parts.js";
import type { Versioning } from "../../versions/versioning.js";
import type { VersionFile } from "../project-releases.js";
import { statedVersion, type Declarations, type DeclaredFile } from "./read-declarations.js";

/** The file whose version moves with the releases. The others are there for tooling, or are no longer kept up. */
export function chooseVersionFile(
  { files, configured, hasOtherEcosystem }: Declarations,
  released: readonly Parts[],
): DeclaredFile | undefined {
  if (configured !== undefined) return configured;
  const stating = files.filter(({ stated }) => stated !== undefined);
  if (stating.length < 2 && !hasOtherEcosystem) return stating[0];
  const isReleased = (stated: Parts): boolean => released.some((release) => byNumbers(release, stated) === 0);
  const candidates = files
    .flatMap((file) =>
      file.stated ? { file, stated: file.stated, fits: keepsUp(file.stated, released) } : [],
    )
    .filter(({ file, stated, fits }) => {
      if (file.source.file !== "package.json" || !hasOtherEcosystem) return true;
      // A package on an old release line does not keep up either, but it is published, and not at a starting value.
      if (released.length === 0) return !file.isPrivate;
      // npm's starting value would pass for the release that follows any 0.x.
      if (file.isPrivate && file.version === "1.0.0" && !isReleased(stated)) return false;
      return fits || !(file.isPrivate || /^(?:1\.0\.0|0\.1\.0|0\.0\.1)$/.test(file.version ?? ""));
    });
  const isUnpublished = ({ file, stated }: (typeof candidates)[number]): number =>
    Number(Boolean(file.isPrivate) && !isReleased(stated));
  // The highest is the one that a bump has reached already.
  candidates.sort(
    (left, right) =>
      Number(right.fits) - Number(left.fits) ||
      (hasOtherEcosystem ? isUnpublished(left) - isUnpublished(right) : 0) ||
      byNumbers(right.stated, left.stated) ||
      (hasOtherEcosystem ? Number(left.file.isPrivate ?? false) - Number(right.file.isPrivate ?? false) : 0),
  );
  return candidates[0]?.file;
}

/** Whether a version is the last release of its major, or could follow that or the newest one. */
function keepsUp(stated: Parts, released: readonly Parts[]): boolean {
  const ascending = released.toSorted(byNumbers);
  const lastOfMajor = ascending.findLast(({ rank }) => rank[1] === stated.rank[1]);
  if (lastOfMajor !== undefined) return byNumbers(stated, lastOfMajor) >= 0;
  return ascending.slice(-1).some((newest) => isSuccessor(newest, stated));
}

export function toVersionFile(
  declared: DeclaredFile | undefined,
  versions: Versioning,
): VersionFile | undefined {
  const version = declared?.stated && versions.read(declared.stated.text);
  if (declared === undefined || version === undefined) return undefined;
  const isDevelopment = versions.isDevelopment(version);
  return {
    file: declared.source.file,
    version: isDevelopment ? versions.stableOf(version) : version,
    isDevelopment,
    async versionIn(text) {
      const older = versions.read((await versionInRevision(declared, text))?.text ?? "");
      return older === undefined || versions.isDevelopment(older) ? undefined : older;
    },
  };
}

/** A revision that does not parse states no version: nobody can mend it any more. */
export async function versionInRevision(declared: DeclaredFile, text: string): Promise<Parts | undefined> {
  try {
    return statedVersion(await declared.read({ ...declared.source, text }));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
