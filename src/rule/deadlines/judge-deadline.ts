import { firstPlace } from "../../collections/first-place.js";
import { compareNumbers, isInSeries, type Numbers } from "../annotations/numbers.js";
import { WORK_TREE, type Release, type Timeline } from "../timeline.js";
import type { Deadline, DeadlineVerdict, DueDate } from "./model.js";

interface Due {
  /** The first stable release that should be without the code. */
  readonly release: Release;
  /** The releases that must have the promise. None where the number is not one of this project's. */
  readonly witnesses: readonly Release[];
}

/** Makes a function that finds the release in which a promise fell due. Other lines' releases do not count. */
export function dueIn({ stable, versions }: Timeline): (date: DueDate) => Due | undefined {
  const releases = stable.filter(({ isReached, isUnconfirmed }) => isReached && !isUnconfirmed);
  const numbered = releases.map(({ version }): Numbers => versions.numbers(version).map(Number));
  const firstFrom = (numbers: Numbers): number =>
    firstPlace(numbered, (other) => compareNumbers(other, numbers) >= 0);
  return ({ numbers, isSeries, isNamed, isTenseless }) => {
    const place = firstFrom(isSeries ? numbers.with(-1, numbers.at(-1)! + 1) : numbers);
    const [release, previous] = [releases[place], releases[place - 1]];
    if (release === undefined) return undefined;
    const line = numbers.slice(0, 2);
    const isOwn = isNamed || isInSeries(line, numbered[firstFrom(line)]!);
    // A key is a promise only if it shipped ahead of its number.
    if (!isOwn || (isTenseless && previous === undefined)) return { release, witnesses: [] };
    return { release, witnesses: isTenseless && previous ? [previous, release] : [release] };
  };
}

export function judgeDeadlines(all: readonly Deadline[], timeline: Timeline): DeadlineVerdict[] {
  const dueOf = dueIn(timeline);
  return all.map((deadline): DeadlineVerdict => {
    const due = dueOf(deadline);
    if (due === undefined) return { deadline, status: "not due" };
    const { version: release } = due.release;
    if (due.witnesses.length === 0) return { deadline, status: "unjudged", release, why: "no-such-line" };
    for (const witness of due.witnesses) {
      const state = witness.commit === WORK_TREE ? "carries" : deadline.presence(witness);
      if (state === "carries") continue;
      const why = state === "lacks" ? "written-later" : state;
      return { deadline, status: "unjudged", release: witness.version, why };
    }
    return { deadline, status: "overdue", release };
  });
}
