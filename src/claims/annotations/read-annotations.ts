import { join } from "node:path";
import { InputError } from "../../io/input-error.js";
import { pathFrom } from "../../io/read/location.js";
import type { Annotations } from "../../rule/annotations/model.js";
import { WORK_TREE } from "../../rule/timeline.js";
import type { VisitFile } from "../scan-files.js";
import { AnnotationFinder } from "./annotation-finder.js";
import { chooseFiles } from "./choose-files.js";
import { dialectOf } from "./dialect.js";
import { mayHaveStrayToken } from "./may-have-stray.js";
import type { AnnotationQuery } from "./settle-annotations.js";
import { isSetAside } from "./skipped-files.js";

export interface AnnotationReader {
  /** Takes a file that was read for its placeholders, so that it is not read again. */
  readonly visit: VisitFile;
  /** The files with annotations to check that a sparse checkout hides. */
  readonly hiddenFiles: readonly string[];
  finish(): Promise<Annotations>;
}

/**
 * The annotations of the guard, the cut and `repin`. Without the `annotations` key these are only the tokens in the
 * placeholders' files that no placeholder would stamp.
 */
export async function annotationReader(query: AnnotationQuery): Promise<AnnotationReader> {
  const { location, config, releases, history } = query;
  const listing = await query.listing();
  const dialect = dialectOf(location, config, listing, releases.packageName);
  const { paths: chosen, hidden = [] } = config.annotations
    ? await chooseFiles(location, config, listing, dialect)
    : {};
  const hiddenFiles = hidden.map((path) => pathFrom(location.cwd, join(location.root, path)));
  if (query.cutting !== undefined && hiddenFiles.length > 0) {
    const reason = `a sparse checkout hides this file, so the cut cannot check its annotations. Nothing was written. Run "git sparse-checkout disable" first.`;
    throw new InputError(reason, hiddenFiles[0]);
  }
  const finder = new AnnotationFinder(location, dialect);
  return {
    hiddenFiles,
    visit({ path: absolute, bytes, rules }) {
      if (chosen === undefined && !mayHaveStrayToken(bytes, rules)) return;
      const path = pathFrom(location.root, absolute);
      if (chosen?.has(path)) finder.scan({ path, bytes, rules, keep: "unclaimed" });
      else if (!isSetAside(pathFrom(location.cwd, absolute)))
        finder.scan({ path, bytes, rules, keep: "stray tokens" });
    },
    async finish() {
      for (const path of chosen ?? [])
        if (!finder.scanned.has(path)) finder.read({ path, rules: [], keep: "unclaimed" });
      const onlyStrayTokens = chosen === undefined;
      const isFinal = history?.timeline.readable.some(({ commit }) => commit === WORK_TREE) ?? false;
      if (finder.byPath.size === 0) return { all: [], line: undefined, onlyStrayTokens, isFinal };
      const { settleAnnotations } = await import("./settle-annotations.js");
      const settled = await settleAnnotations(query, finder, dialect, () => true);
      return { ...settled, onlyStrayTokens, isFinal };
    },
  };
}
