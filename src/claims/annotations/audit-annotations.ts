import type { AddedLines } from "../../io/git/added-lines.js";
import { selectFiles } from "../../io/read/listing.js";
import { isAtOrUnder, pathFrom } from "../../io/read/location.js";
import { lineAt } from "../../io/syntax/source.js";
import type { Annotation, Annotations } from "../../rule/annotations/model.js";
import { WORK_TREE } from "../../rule/timeline.js";
import { AnnotationFinder } from "./annotation-finder.js";
import { chooseFiles } from "./choose-files.js";
import { dialectOf } from "./dialect.js";
import { settleAnnotations, type AnnotationQuery } from "./settle-annotations.js";

export interface AuditScope {
  /** From the root. Empty for the whole project. */
  readonly paths: readonly string[];
  /** Keeps to the annotations on these lines. */
  readonly lines: AddedLines | undefined;
}

/** What an audit passed over. */
export interface Skipped {
  readonly ignored: number;
  /** Tests, vendored code and changelogs. */
  readonly setAside: number;
  /** Binary, huge and minified files. */
  readonly unreadable: number;
  /** Files that a sparse checkout hides. */
  readonly hidden: number;
}

/** Every annotation in scope, those that a placeholder would stamp included. */
export async function auditAnnotations(
  query: AnnotationQuery,
  { paths, lines }: AuditScope,
): Promise<{ annotations: Annotations; skipped: Skipped }> {
  const { location, config, releases } = query;
  const listing = await query.listing();
  const dialect = dialectOf(location, config, listing, releases.packageName);
  const chosen = await chooseFiles(location, config, listing, dialect, paths);
  const isInScope = (path: string): boolean =>
    (paths.length === 0 || paths.some((named) => isAtOrUnder(path, named))) && (lines?.has(path) ?? true);
  const isWanted = ({ at }: Annotation): boolean => {
    const path = pathFrom(location.root, at.source.path);
    if (!isInScope(path)) return false;
    const line = lines && lineAt(at.source, at.start);
    return (
      line === undefined || (lines?.get(path) ?? []).some(([first, last]) => first <= line && line <= last)
    );
  };

  const stamped = config.placeholders.map((rule) => ({
    rule,
    files: new Set(selectFiles(location, listing, rule)),
  }));
  const finder = new AnnotationFinder(location, dialect);
  // Files out of scope are read too: one of them may be where a subject was moved from.
  for (const path of [...chosen.paths].some(isInScope) ? chosen.paths : []) {
    const rules = stamped.filter(({ files }) => files.has(path)).map(({ rule }) => rule);
    finder.read({ path, rules, keep: "all" });
  }
  const settled = await settleAnnotations(query, finder, dialect, isWanted);
  return {
    annotations: {
      ...settled,
      onlyStrayTokens: false,
      isFinal: query.history?.timeline.readable.some(({ commit }) => commit === WORK_TREE) ?? false,
    },
    skipped: {
      ignored: [...finder.ignored].filter(isWanted).length,
      setAside: chosen.setAside.filter(isInScope).length,
      hidden: chosen.hidden.filter(isInScope).length,
      unreadable: [...finder.unreadable].filter(isInScope).length,
    },
  };
}
