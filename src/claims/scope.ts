import { isAtOrUnder } from "../io/read/location.js";
import { lineAt, type Span } from "../io/syntax/source.js";
import { firstPlace } from "../collections/first-place.js";
import type { AuditScope } from "./claim-query.js";

/** `path` is from the root. */
export function isFileInScope({ paths, lines }: AuditScope, path: string): boolean {
  return (!paths?.length || paths.some((named) => isAtOrUnder(path, named))) && (lines?.has(path) ?? true);
}

export function isOnLines(at: Span, runs: ReturnType<NonNullable<AuditScope["lines"]>["get"]>): boolean {
  if (runs === undefined) return true;
  const line = lineAt(at.source, at.start);
  return (runs[firstPlace(runs, ([, last]) => last >= line)]?.[0] ?? Infinity) <= line;
}
