import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../io/input-error.js";
import { pathFrom } from "../../io/read/location.js";
import type { Annotation, Annotations, AnnotationSettings } from "../../rule/annotations/model.js";
import { ReleaseIndex } from "../../rule/annotations/release-index.js";
import type { MissingAnnotations } from "../../rule/missing/model.js";
import type { Release } from "../../rule/timeline.js";
import type { ClaimQuery } from "../claim-query.js";
import type { Scan, VisitFile } from "../scan-files.js";
import { isFileInScope, isOnLines } from "../scope.js";
import { AnnotationFinder, type VisitText } from "./annotation-finder.js";
import { chooseFiles } from "./choose-files.js";
import { dialectOf } from "./dialect.js";
import { underOtherProducts } from "./other-products.js";
import { traceWithParsers } from "./reread.js";
import { isSetAside } from "./skipped-files.js";
import { annotationsOf, sampleIn, type FoundAnnotation } from "./to-annotations.js";
import { TokenTracer } from "./tokens/trace-tokens.js";
import type { FoundFiles } from "./trace/trace-annotations.js";

const FILES_A_TURN = 16;

export interface AnnotationReader {
  /** Takes a file that was read for its placeholders, so that it is not read again. */
  readonly visit: VisitFile;
  /** The files with annotations to check that a sparse checkout hides. */
  readonly hiddenFiles: readonly string[];
  finish(scan: Scan | undefined): Promise<Annotations>;
  /** Returns undefined where annotations are not required. */
  findMissing(): Promise<MissingAnnotations | undefined>;
}

/** Without the `annotations` key, these are only the configured tokens, and the tokens in their files that they miss. */
export async function annotationReader(query: ClaimQuery, share?: VisitText): Promise<AnnotationReader> {
  const { location, config, releases, history, scope = {} } = query;
  const listing = await query.listing();
  const dialect = dialectOf(location, config, listing, releases.packageName);
  // A required annotation must be true as well, and the cut must correct one that guessed the coming release.
  const chosen =
    (config.annotations ?? config.requireAnnotations) &&
    (await chooseFiles(location, config, listing, dialect, scope.paths));
  const isInScope = (path: string): boolean => isFileInScope(scope, path);
  const hiddenFiles = (chosen?.hidden ?? [])
    .filter(isInScope)
    .map((path) => pathFrom(location.cwd, join(location.root, path)));
  if (query.cutting !== undefined && hiddenFiles.length > 0) {
    const reason = `a sparse checkout hides this file, so the cut cannot check its annotations. Nothing was written. Run "git sparse-checkout disable" first.`;
    throw new InputError(reason, hiddenFiles[0]);
  }
  const finder = new AnnotationFinder(location, dialect, share);
  const tokens = history && new TokenTracer(query, history, listing);

  async function find(
    paths: readonly string[],
    scan: Scan | undefined,
  ): Promise<Map<string, FoundAnnotation[]>> {
    let isIndexing = false;
    for (const [at, path] of paths.entries()) {
      // Git compares the releases while the files are read, and stops unless its output is taken.
      if (at % FILES_A_TURN === 0 && scope.lines === undefined) {
        isIndexing ||= history?.prepare([...finder.files.keys()]) ?? false;
        if (isIndexing) await setImmediate();
      }
      const staged = scope.staged?.get(path);
      if (staged === undefined) finder.read(path);
      else finder.scan(path, staged);
    }
    const foreign = await underOtherProducts(query, finder.files.keys());
    const sample = [...finder.files.values()].map(sampleIn).find(Boolean);
    const withTokens = [...(scan?.files ?? [])].flatMap(([path, file]) =>
      file.tokens.length > 0 ? path : [],
    );
    return new Map(
      [...new Set([...finder.files.keys(), ...withTokens])]
        .sort()
        .map((path) => [
          path,
          annotationsOf(finder.files.get(path), scan?.files.get(path)).map((one) =>
            one.placeholder ? one : { ...one, isForeign: foreign.has(path), sample: one.sample ?? sample },
          ),
        ]),
    );
  }

  /** The cut writes nothing in a skipped file, but names the guesses there. */
  async function numbersInSkippedFiles(settings: AnnotationSettings): Promise<readonly Annotation[]> {
    const aside = new AnnotationFinder(location, dialect);
    for (const path of chosen?.setAside ?? []) aside.read(path);
    const skipped = [...aside.files, ...[...finder.files].filter(([, { isIgnored }]) => isIgnored)];
    const files = new Map(skipped.map(([path, file]) => [path, annotationsOf(file, undefined)]));
    const index = ReleaseIndex.of(query.timeline);
    const unreleased = [...files.values()]
      .flat()
      .filter(({ value }) => value.kind === "version" && index.position(value).named.length === 0);
    const tracing = { query, dialect, tokens: undefined, settings, everything: async () => files };
    return (await traceWithParsers(tracing, files, unreleased)).all;
  }

  return {
    hiddenFiles,
    visit({ path: absolute, bytes, rules }) {
      const path = pathFrom(location.root, absolute);
      tokens?.visit(path, bytes, rules);
      if (chosen?.paths.has(path)) finder.scan(path, bytes);
      else if (!isSetAside(pathFrom(location.cwd, absolute))) finder.scan(path, bytes, { onlyTokens: true });
    },
    async findMissing() {
      if (config.requireAnnotations === undefined) return undefined;
      const { readMissing } = await import("./missing/read-missing.js");
      return readMissing(query, dialect, [...(chosen?.paths ?? [])], baselineOf(query));
    },
    async finish(scan) {
      const paths = [...(chosen?.paths ?? [])];
      const found = await find(paths.filter(isInScope), scan);
      const inScope = [...found].flatMap(([path, inFile]) =>
        isInScope(path) ? inFile.filter((one) => isOnLines(one.at, scope.lines?.get(path))) : [],
      );
      const settings = {
        checksNumbers: chosen !== undefined,
        hasPlaceholders: dialect.hasPlaceholders,
        baseline: baselineOf(query),
      };
      const everything = (): Promise<FoundFiles> => find(paths, scan);
      const asked = inScope.filter(({ isIgnored }) => !isIgnored);
      return {
        ...settings,
        ...(await traceWithParsers({ query, dialect, tokens, settings, everything }, found, asked)),
        inSkippedFiles: chosen && query.cutting !== undefined ? await numbersInSkippedFiles(settings) : [],
        staleStamps: await tokens?.staleStamps((path) => scan?.isStamped(path) ?? false),
        skipped: {
          ignored: inScope.length - asked.length,
          setAside: chosen?.setAside.filter(isInScope).length ?? 0,
          unreadable: [...finder.unreadable].filter(isInScope).length,
          hidden: hiddenFiles.length,
        },
      };
    },
  };
}

function baselineOf({ config: { baseline }, timeline }: ClaimQuery): Release | undefined {
  if (baseline === undefined || timeline.readable.length === 0) return undefined;
  const release = timeline.release(timeline.versions.read(baseline.version) ?? "");
  if (release?.commit === undefined)
    throw baseline.error(`the baseline ${baseline.version} is no tagged release of this project.`);
  return release;
}
