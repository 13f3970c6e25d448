import { basename, join } from "node:path";
import { InputError } from "../../io/input-error.js";
import { asUtf8 } from "../../io/read/as-utf8.js";
import { pathFrom, rootPath } from "../../io/read/location.js";
import type { Deadlines } from "../../rule/deadlines/model.js";
import { chooseFiles } from "../annotations/choose-files.js";
import { underOtherProducts } from "../annotations/other-products.js";
import { isUnreadable, readTracked } from "../annotations/skipped-files.js";
import type { ClaimQuery } from "../claim-query.js";
import { tableCandidates } from "../floors/read-table.js";
import { isFileInScope, isOnLines } from "../scope.js";
import { findPromises, type FoundPromise } from "./find-promises.js";
import { nameMatcher } from "./own-name.js";
import { isShippedSource } from "./shipped-source.js";
import { tracePromises } from "./trace-promises.js";

export interface DeadlineReader {
  /** Takes a file that was read for its annotations, so that it is not read again. */
  readonly visit: (path: string, text: string) => void;
  /** The source files that a sparse checkout hides. */
  readonly hiddenFiles: readonly string[];
  finish(): Promise<Deadlines>;
}

export async function deadlineReader(query: ClaimQuery): Promise<DeadlineReader> {
  const { location, config, releases, history, scope = {} } = query;
  const isCountOnly = config.deadlines === "count";
  const fromCwd = (path: string): string => pathFrom(location.cwd, join(location.root, path));
  const top = pathFrom(location.root, location.cwd);
  // A row's `removeBy` is judged with its floor.
  const tables = new Set(tableCandidates(config).map((file) => rootPath(location, file)));
  const isWanted = (path: string): boolean =>
    isFileInScope(scope, path) && isShippedSource(path.slice(top.length)) && !tables.has(path);
  // The globs of "annotations" say where those are, and may name the manual alone.
  const chosen = await chooseFiles(
    location,
    { ...config, annotations: undefined },
    await query.listing(),
    { styledFiles: new Set() },
    scope.paths,
  );
  const hiddenFiles = isCountOnly ? [] : chosen.hidden.filter(isWanted).map(fromCwd);
  if (query.cutting !== undefined && hiddenFiles.length > 0) {
    const reason = `a sparse checkout hides this file, so the cut cannot check its promises. Nothing was written. Run "git sparse-checkout disable" first.`;
    throw new InputError(reason, hiddenFiles[0]);
  }

  const matchName = nameMatcher([
    ...(releases.packageName === undefined ? [] : [releases.packageName]),
    basename(location.cwd),
    ...(releases.hasOwnTags ? [] : [basename(location.root)]),
  ]);
  const find = (path: string, text: string): FoundPromise[] => findPromises(path, text, matchName);
  const unread = new Set([...chosen.paths].filter(isWanted));
  const found = new Map<string, { readonly text: string; readonly siblings: readonly FoundPromise[] }>();
  let files = 0;
  function visit(path: string, text: string): void {
    if (!unread.delete(path)) return;
    files++;
    const siblings = find(path, text);
    if (siblings.length > 0) found.set(path, { text, siblings });
  }

  return {
    visit,
    hiddenFiles,
    async finish() {
      for (const path of unread) {
        const saved = scope.staged?.get(path) ?? readTracked(location, path);
        const bytes = saved instanceof Buffer ? asUtf8(saved) : undefined;
        if (bytes !== undefined && !isUnreadable(path, bytes)) visit(path, bytes.toString());
      }
      const foreign = await underOtherProducts(query, found.keys());
      const promises = [...found]
        .sort(([left], [right]) => (left < right ? -1 : 1))
        .flatMap(([path, { text, siblings }]) => {
          const source = { file: fromCwd(path), path: join(location.root, path), text };
          return siblings.flatMap((promise) => {
            const at = { source, start: promise.start, end: promise.end };
            const isAsked = !promise.isIgnored && !foreign.has(path) && isOnLines(at, scope.lines?.get(path));
            return isAsked ? { path, promise, siblings, at } : [];
          });
        });
      const presenceOf = await tracePromises(history, promises, find);
      const all = promises.map((placed) => ({
        ...placed.promise,
        at: placed.at,
        presence: presenceOf(placed),
      }));
      return { all, files, isCountOnly };
    },
  };
}
