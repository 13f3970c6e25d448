import type { Edit } from "../io/write/edit.js";
import { annotationVerdicts, problemsOf } from "./annotations/annotation-rule.js";
import { countProven } from "./annotations/judge-annotation.js";
import type { AnnotationVerdict } from "./annotations/model.js";
import { CLAIM_RULES, type Problem } from "./claim-rules.js";
import { countDecided, deadlineVerdicts } from "./deadlines/deadline-rule.js";
import { judgeFloor, type FloorVerdict } from "./floors/judge-floor.js";
import type { Project } from "./model.js";

/** How many claims of one kind there are, and how many of them git decided. */
interface Tally {
  readonly noun: "floor" | "placeholder" | "annotation" | "promise";
  readonly total: number;
  readonly proven: number;
}

export interface Verdict {
  readonly newest: string | undefined;
  readonly pins: readonly FloorVerdict[];
  readonly annotations: readonly AnnotationVerdict[];
  readonly problems: readonly Problem[];
  readonly notices: readonly Problem[];
  readonly tallies: readonly Tally[];
}

/** What a command will write, and the verdict on the tree that it leaves. */
export interface Plan {
  readonly verdict: Verdict;
  readonly edits: readonly Edit[];
  readonly refused: boolean;
}

/** The guard. The cut and `repin` ask it about the tree that they would leave. */
export function judge(project: Project): Verdict {
  const pins = project.floors.map((floor) => judgeFloor(floor, project));
  const unheld = pins.filter(({ status }) => status !== "held");
  const floors: Tally = {
    noun: "floor",
    total: unheld.length,
    proven: unheld.filter(({ proven }) => proven).length,
  };
  const annotations = annotationVerdicts(project);
  const isPlaceholder = ({ annotation }: AnnotationVerdict): boolean => annotation.placeholder !== undefined;
  const tallies: Tally[] = [
    floors,
    { noun: "placeholder", ...countProven(annotations.filter(isPlaceholder)) },
  ];
  if (project.annotations?.checksNumbers)
    tallies.push({ noun: "annotation", ...countProven(annotations.filter((one) => !isPlaceholder(one))) });
  const promises = deadlineVerdicts(project);
  if (promises) tallies.push({ noun: "promise", ...countDecided(promises) });
  const problems = [
    ...pins.flatMap(({ problem }) => problem ?? []),
    ...CLAIM_RULES.flatMap((rule) => rule.judge(project)),
    ...problemsOf(annotations),
  ];
  return {
    newest: project.timeline.newest,
    pins,
    problems: problems.filter(({ isNotice }) => !isNotice),
    notices: problems.filter(({ isNotice }) => isNotice),
    annotations,
    tallies,
  };
}

/** A plan that writes nothing, and marks the floors that the problems are about. */
export function refusal(verdict: Verdict, problems: readonly Problem[]): Plan {
  const places = new Set(problems.map(({ floor, file }) => `${file}\0${floor}`));
  const pins = verdict.pins.map((pin): FloorVerdict => {
    const { name, at } = pin.floor;
    return places.has(`${at.source.file}\0${name}`) ? { ...pin, status: "broken" } : pin;
  });
  return { verdict: { ...verdict, pins, problems }, edits: [], refused: true };
}
