import { readableReleases } from "../readable-releases.js";
import { markForeign } from "../../rule/annotations/foreign.js";
import { needsContext } from "../../rule/annotations/judge-annotation.js";
import type { Annotation, Annotations } from "../../rule/annotations/model.js";
import { isInSeries } from "../../rule/annotations/numbers.js";
import { ReleaseLine } from "../../rule/annotations/release-line.js";
import type { ClaimQuery } from "../claim-query.js";
import type { AnnotationFinder } from "./annotation-finder.js";
import type { Dialect } from "./dialect.js";
import { declaresOtherVersion, underOtherProducts } from "./other-products.js";
import { parseAnnotations } from "./parse/parse-annotations.js";
import { readLine } from "./trace/read-line.js";
import { openTracer } from "./trace/trace-annotations.js";

export type AnnotationQuery = Omit<ClaimQuery, "table" | "timeline">;

type Settled = Pick<Annotations, "all" | "context" | "line">;

/** Adds to the wanted annotations what the releases show of them. */
export async function settleAnnotations(
  query: AnnotationQuery,
  finder: AnnotationFinder,
  dialect: Dialect,
  isWanted: (annotation: Annotation) => boolean,
): Promise<Settled> {
  const { location, releases, cutting, onProgress } = query;
  const history = readableReleases(query);
  const found = [...finder.byPath.values()].flat();
  const wanted = new Set(found.filter((one) => !finder.ignored.has(one) && isWanted(one)));
  if (wanted.size === 0) return { all: [], line: undefined };
  if (history === undefined) return untraced(query, [...wanted]);

  const listing = await query.listing();
  const { line, commits } = await readLine(history, releases, cutting, found);
  const elsewhere = await underOtherProducts(location, finder.byPath.keys(), listing.keys(), (version) =>
    isCurrent(version, line, releases.versionFile?.version),
  );
  const marked = markForeign(
    [...finder.byPath].flatMap(([path, inFile]) => {
      const isForeign = elsewhere.has(path) || declaresOtherVersion(inFile[0]?.at.source.text ?? "", line);
      return inFile.map((one) => ({ ...one, isForeign }));
    }),
    line,
  );
  const foreign = new Set(found.filter((_one, index) => marked[index]?.isForeign));
  const isTraceable = (one: Annotation): boolean => !foreign.has(one) && one.value.kind !== "prose";
  if (![...wanted].some(isTraceable))
    return { line, all: [...wanted].map((one) => ({ ...one, isForeign: foreign.has(one) })) };

  const trace = await openTracer({
    repository: history.repository,
    line,
    commits,
    isAncestor: history.isAncestor,
    byPath: finder.byPath,
    isTraceable,
    isUnseen: (path) => listing.has(path) && (!finder.scanned.has(path) || finder.unreadable.has(path)),
    annotationsIn(path, text, outline) {
      const styles = dialect.stylesFor(path, text);
      return styles.length === 0 ? [] : parseAnnotations(outline(), styles, dialect.vocabulary);
    },
    onProgress,
  });
  const settle = async (annotations: readonly Annotation[]): Promise<Annotation[]> => {
    const traces = await trace(annotations);
    return annotations.map((one) => ({ ...one, isForeign: foreign.has(one), trace: traces.get(one) }));
  };
  const all = await settle([...wanted]);
  const others = found.filter((one) => !finder.ignored.has(one) && !wanted.has(one));
  return { line, all, context: others.length > 0 && needsContext(all, line) ? await settle(others) : [] };
}

/** Whether a folder's version is the project's own, or the one that it is working towards. */
function isCurrent(text: string, line: ReleaseLine, stated: string | undefined): boolean {
  const numbers = (/\d[\d.]*/.exec(text)?.[0] ?? "").split(".").filter(Boolean).map(Number);
  const { newest, main } = line.facts;
  const known = stated === undefined ? [newest, main.at(-1), line.coming] : [stated, newest];
  return known.some((version) => version !== undefined && isInSeries(numbers, line.numbers(version)));
}

/** Without tags, a cut goes by the changelog, where a number above every release can only be a guess. */
function untraced(
  { releases: { versions, notes }, cutting }: AnnotationQuery,
  all: readonly Annotation[],
): Settled {
  if (cutting === undefined) return { all, line: undefined };
  const listed = versions.ascending(notes.keys()).filter((version) => version !== cutting);
  const newest = listed.findLast((version) => versions.isStable(version));
  const line = new ReleaseLine({
    versions,
    isFinal: (version) => versions.isStable(version),
    tagged: [],
    main: [],
    listed,
    declared: versions.stableOf(cutting),
    newest,
  });
  const isGuess = ({ value }: Annotation): boolean =>
    value.kind === "version" && line.position(value).isAhead && line.isLikelyNext(value);
  return { line, all: markForeign(all, line).map((one) => (isGuess(one) ? { ...one, trace: {} } : one)) };
}
