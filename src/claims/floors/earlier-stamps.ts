import { pathFrom } from "../../io/read/location.js";
import { committedVersion } from "../../releases/committed-version.js";
import type { Pin } from "../../rule/floors/model.js";
import { keyOf, pinsOf } from "../../rule/floors/pins.js";
import { WORK_TREE } from "../../rule/timeline.js";
import { NEXT, readPin } from "../../versions/versioning.js";
import type { ClaimQuery } from "../claim-query.js";
import type { OldRow } from "./old-rows.js";
import type { Table } from "./read-table.js";
import { readTableChanges } from "./table-changes.js";

/**
 * The pins that a cut has stamped, where nothing else shows that their release is under way. A guess is born with
 * its number, while a stamp replaced a pending pin.
 */
export async function findEarlierStamps(
  query: ClaimQuery,
  table: Table,
  isLateForRelease: (pin: Pin) => boolean,
): Promise<Set<string>> {
  const { location, cutting, releases, history, timeline } = query;
  const { versions, tags, notes, versionFile, changelog } = releases;
  const isKnown = (pin: string): boolean => tags.has(pin) || notes.has(pin);
  // Otherwise the bump and the notes come with the cut, and show its version.
  const mayCutFirst = versionFile === undefined || versionFile.isDevelopment || changelog === undefined;
  const hasNoRecord = ({ since }: Pin): boolean => mayCutFirst && !isKnown(since);
  const suspects = table.floors
    .flatMap(pinsOf)
    .filter(
      (floor) =>
        floor.since !== NEXT &&
        floor.since !== cutting &&
        !tags.has(floor.since) &&
        (cutting !== undefined || hasNoRecord(floor) || isLateForRelease(floor)),
    );
  if (suspects.length === 0 || history === undefined) return new Set();

  const path = pathFrom(location.root, table.source.path);
  const changes = await readTableChanges(history, table, [path], { since: [...tags.values()] });
  const newestTag = timeline.readable.findLast(({ version, isReached }) => isReached && tags.has(version));
  const previous = await committedVersion(location, versionFile);
  const pinIn = (rows: readonly OldRow[], { name, end }: Pin): string | undefined =>
    readPin(rows.find((row) => row.name === name)?.[end ?? "since"] ?? "", versions);
  const stamped = suspects.filter((floor) => {
    const { since } = floor;
    const change = changes.find(({ before }) => pinIn(before, floor) !== since);
    const replaced = change && pinIn(change.before, floor);
    if (replaced === undefined || isKnown(replaced)) return false;
    if (isLateForRelease(floor)) return true;
    // A value that `repin` wrote for an old release with no tag is no stamp.
    const below = [previous ?? [], newestTag?.version ?? []].flat().filter((version) => version !== cutting);
    if (below.some((version) => versions.compare(since, version) <= 0)) return false;
    return hasNoRecord(floor) || change?.commit === WORK_TREE;
  });
  return new Set(stamped.map(keyOf));
}
