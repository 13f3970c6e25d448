import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import { judgePin, type PinVerdict } from "./judge-pin.js";
import { ENDS, type EndField, type TableFloor } from "./model.js";
import { disorderIn, isRemovedHere, pinsOf } from "./pins.js";
import type { FloorProblem } from "./problems.js";

/** The verdict on a whole row. Its status is that of its `since`, unless any pin is broken. */
export interface FloorVerdict extends PinVerdict {
  /** One for each of its pins. */
  readonly parts: readonly PinVerdict[];
}

export function judgeFloor(floor: TableFloor, project: Project): FloorVerdict {
  const [own, ...endPins] = pinsOf(floor);
  const start = judgePin(own, project);
  const ends = endPins.map((pin) => judgePin(pin, project));
  const parts = [start, ...ends];
  // A wrong removal comes first, since it decides which releases the other pins are about.
  const byWeight = parts.toSorted((left, right) => Number(isRemoval(right)) - Number(isRemoval(left)));
  const fault =
    byWeight.find(({ status }) => status === "broken")?.problem ?? endsFirst(floor, parts, project);
  return {
    floor,
    status: fault === undefined ? start.status : "broken",
    proven: parts.every(({ proven }) => proven),
    problem: fault ?? parts.find(({ problem }) => problem)?.problem ?? removedElsewhere(start, project),
    parts,
  };
}

function isRemoval({ floor }: PinVerdict): boolean {
  return floor.end === "removed";
}

/** Two pins are out of order, or would be once the earlier one is stamped. */
function endsFirst(
  row: TableFloor,
  parts: readonly PinVerdict[],
  { timeline, versions }: Project,
): FloorProblem | undefined {
  const disorder = disorderIn(row, versions);
  const at = parts.findIndex(({ status, floor }) =>
    disorder
      ? (floor.end ?? "since") === disorder.earlier
      : status === "pending" && floor.backports.length === 0,
  );
  const earlier = parts[at]?.floor;
  if (earlier === undefined) return undefined;
  const later = parts
    .slice(at + 1)
    .find((part) =>
      disorder
        ? part.floor.end === disorder.later
        : (part.status === "released" && !timeline.isElsewhere(part.floor.since)) ||
          (at === 0 && isRemoval(part) && isRemovedHere(row, timeline)),
    )?.floor;
  return later && { kind: "ends-first", row: earlier, later, floor: row.name, ...placeOf(later.at) };
}

/** Says why a floor is not proven on a line that is older than its removal. */
function removedElsewhere(
  { floor: row, proven, status }: PinVerdict,
  project: Project,
): FloorProblem | undefined {
  if (proven || status !== "released" || row.removed !== undefined) return undefined;
  const removal = project.timeline.stable.find(
    (release) => !release.isReached && project.stageIn(row.name, release) === "removed",
  )?.version;
  if (removal === undefined) return undefined;
  return { kind: "removed-on-newer-line", row, removal, isNotice: true, floor: row.name, ...placeOf(row.at) };
}

/** Its status, where a released floor that is on its way out counts as deprecated or removed. */
export function stageOf({ floor, status }: FloorVerdict): FloorVerdict["status"] | EndField {
  return (status === "released" && ENDS.findLast((end) => floor[end])) || status;
}
