import { lineAt } from "../io/syntax/source.js";
import type { TableFloor } from "../rule/floors/model.js";
import type { Manifest } from "../rule/requirements/model.js";
import { NEXT } from "../versions/versioning.js";
import { notice } from "./catalogue/notices.js";
import type { Notice } from "./notice.js";

export function manifestNotices(manifests: readonly Manifest[]): Notice[] {
  const unchecked = [...new Set(manifests.flatMap(({ uncheckedBundles }) => uncheckedBundles))];
  const numbers = manifests.flatMap(({ source, declared }) =>
    declared?.at.bare && /^\d+(?:\.\d+)?$/.test(declared.text)
      ? notice("requirement-unquoted", { file: source.file, line: lineAt(source, declared.at.start) })
      : [],
  );
  return [...unchecked.map((manifest) => notice("bundle-unchecked", { manifest })), ...numbers];
}

/** An author's `>= next` is never stamped, since the engine's cut does not reach it. */
export function unreleasedNotices(manifests: readonly Manifest[], floors: readonly TableFloor[]): Notice[] {
  const unreleased = new Set(floors.flatMap(({ name, since }) => (since === NEXT ? name : [])));
  return manifests.flatMap(({ uses, dependency }) =>
    uses
      .filter(({ floor }) => unreleased.has(floor))
      .map(({ file, line, floor }) =>
        notice("use-unreleased", { file, line, floor, isDependency: dependency !== undefined }),
      ),
  );
}
