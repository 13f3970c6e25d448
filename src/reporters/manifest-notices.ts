import { lineAt } from "../io/syntax/source.js";
import type { TableFloor } from "../rule/floors/model.js";
import type { Manifest } from "../rule/requirements/model.js";
import { NEXT } from "../versions/versioning.js";

export function manifestNotices(manifests: readonly Manifest[]): string[] {
  const unchecked = [...new Set(manifests.flatMap(({ uncheckedBundles }) => uncheckedBundles))];
  const numbers = manifests.flatMap(({ source, declared }) =>
    declared?.at.bare && /^\d+(?:\.\d+)?$/.test(declared.text)
      ? `${source.file}:${lineAt(source, declared.at.start)}`
      : [],
  );
  return [
    ...unchecked.map(
      (file) => `${file} starts a bundle that was not checked, since "manifests.files" does not match it.`,
    ),
    ...numbers.map(
      (place) =>
        `${place}: quote this requirement. An engine's parser reads it as a number, which the gate refuses.`,
    ),
  ];
}

/** An author's `>= next` is never stamped, since the engine's cut does not reach it. */
export function unreleasedNotices(manifests: readonly Manifest[], floors: readonly TableFloor[]): string[] {
  const unreleased = new Set(floors.flatMap(({ name, since }) => (since === NEXT ? name : [])));
  return manifests.flatMap(({ uses, dependency }) =>
    uses
      .filter(({ floor }) => unreleased.has(floor))
      .map(
        ({ file, line, floor }) =>
          `${file}:${line} uses ${floor}, which this engine has not released.${dependency ? "" : ` Its releases refuse ">= next".`}`,
      ),
  );
}
