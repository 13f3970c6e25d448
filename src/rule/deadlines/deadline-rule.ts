import { textOf } from "../../io/syntax/source.js";
import type { ClaimRule } from "../claim-rule.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import { judgeDeadlines } from "./judge-deadline.js";
import type { DeadlineProblem, DeadlineVerdict } from "./model.js";

/** Nothing is rewritten, since only a person can choose between the code and the promise. */
export const deadlineRule: ClaimRule<DeadlineProblem> = {
  judge({ deadlines, timeline }) {
    if (deadlines === undefined) return [];
    const { all, isCountOnly, cutting } = deadlines;
    const overdue = judgeDeadlines(all, timeline).filter((verdict) => verdict.status === "overdue");
    const isReported = ({ release }: { release: string }): boolean =>
      !isCountOnly && release === (cutting ?? release);
    const counted = overdue.filter((verdict) => !isReported(verdict));
    return [
      ...overdue.filter(isReported).map(({ deadline: { at }, release }): DeadlineProblem => ({
        kind: "promise-overdue",
        promised: textOf(at),
        release,
        ...placeOf(at),
      })),
      ...counted.slice(0, 1).map(({ deadline: { at } }): DeadlineProblem => ({
        kind: "promises-counted",
        count: counted.length,
        isNotice: true,
        ...placeOf(at),
      })),
    ];
  },

  cut: ({ deadlines }, { version }) => ({
    edits: [],
    after: { deadlines: deadlines && { ...deadlines, cutting: version } },
  }),

  repin: () => ({ edits: [], after: {} }),
};

/** Returns undefined where nobody asked for them. */
export function deadlineVerdicts({ deadlines, timeline }: Project): DeadlineVerdict[] | undefined {
  return deadlines === undefined || deadlines.isCountOnly
    ? undefined
    : judgeDeadlines(deadlines.all, timeline);
}

/** A promise is decided unless a release that it needs cannot be read. */
export function countDecided(verdicts: readonly DeadlineVerdict[]): { total: number; proven: number } {
  const unread = verdicts.filter((verdict) => verdict.status === "unjudged" && verdict.why === "unreadable");
  return { total: verdicts.length, proven: verdicts.length - unread.length };
}

export function unjudgedPromises(verdicts: readonly DeadlineVerdict[]): DeadlineProblem[] {
  return verdicts.flatMap((verdict): DeadlineProblem | [] => {
    if (verdict.status !== "unjudged") return [];
    const { deadline, release, why } = verdict;
    const promised = textOf(deadline.at);
    return { kind: "promise-unjudged", promised, release, why, isNotice: true, ...placeOf(deadline.at) };
  });
}
