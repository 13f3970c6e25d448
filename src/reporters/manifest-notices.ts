import { lineAt } from "../io/syntax/source.js";
import type { Manifest } from "../rule/requirements/model.js";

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
