import { leadingV, replaceValue } from "../../io/write/edit.js";
import { NEXT } from "../../versions/versioning.js";
import type { Rewrite } from "../claim-rule.js";
import type { TableFloor } from "./model.js";

/** The edits that turn rows into their targets. */
export function rewriteRows(
  before: readonly TableFloor[],
  targets: ReadonlyMap<string, TableFloor>,
): Rewrite {
  const edits = before.flatMap(({ name, since: old, at }) => {
    const since = targets.get(name)?.since ?? old;
    return since === old ? [] : replaceValue(at, since === NEXT ? NEXT : leadingV(at) + since);
  });
  return { edits, after: { floors: before.map((floor) => targets.get(floor.name) ?? floor) } };
}
