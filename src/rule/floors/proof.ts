import { backportCovers } from "../../versions/coverage.js";
import type { Project } from "../model.js";
import { WORK_TREE, type Release } from "../timeline.js";
import { firstOnLine, isAhead, isBackported } from "./lines.js";
import type { Pin } from "./model.js";
import { isPending } from "./pins.js";
import type { Track } from "./track.js";

/** What the releases' trees say against a floor. */
export type Fault =
  /** A release that the pin covers lacks it. `first` starts the unbroken run that has it. */
  | { readonly kind: "lacking"; readonly lacking: string; readonly first: string | undefined }
  | { readonly kind: "lacking-backport"; readonly backport: string; readonly lacking: string }
  | { readonly kind: "late-backport"; readonly backport: string; readonly first: string }
  /** It first shipped in another release than the pin's. */
  | { readonly kind: "first"; readonly first: string }
  /** A newer line has shipped it, and this branch has not heard. */
  | { readonly kind: "ahead"; readonly first: string };

export interface Proof {
  readonly fault: Fault | undefined;
  /** The releases that decide the pin were read. */
  readonly proven: boolean;
}

export function prove(floor: Pin, track: Track, project: Project): Proof {
  const fault = sinceFault(floor, track, project) ?? backportFault(floor, track, project);
  if (fault !== undefined) return { fault, proven: fault.kind !== "ahead" };
  const { releases, states, pinAt, gapAt } = track;
  const carries = (pin: string): boolean =>
    states[releases.findIndex(({ version }) => version === pin)] === "carries";
  // Whatever has it below the pin is a backport, or there would be a fault.
  const before = states.findLast((state, at) => at < pinAt && state !== "carries") ?? "lacks";
  const proven =
    before === "lacks" &&
    gapAt < pinAt &&
    (isPending(floor, project.timeline) || carries(floor.since)) &&
    !states.includes("unknown", pinAt) &&
    floor.backports.every(carries);
  return { fault, proven };
}

/** The pin must be above the highest release that lacks the floor, and not above the first one after that. */
function sinceFault(floor: Pin, track: Track, project: Project): Fault | undefined {
  const { releases, states, pinAt, gapAt } = track;
  const lackingAt = states.lastIndexOf("lacks");
  const firstCarrier = (
    from: number,
    to: number,
    counts: (release: Release) => boolean,
  ): Release | undefined => {
    for (
      let at = states.indexOf("carries", from);
      at !== -1 && at < to;
      at = states.indexOf("carries", at + 1)
    ) {
      const release = releases[at];
      if (release && !isBackported(floor, release.version, project) && counts(release)) return release;
    }
    return undefined;
  };
  const first = firstCarrier(Math.max(lackingAt, gapAt) + 1, releases.length, () => true);
  const lacking = lackingAt >= pinAt ? releases[lackingAt] : undefined;
  if (lacking !== undefined) return { kind: "lacking", lacking: lacking.version, first: first?.version };

  const pin = releases[pinAt];
  if (pin?.version !== floor.since)
    return first && { kind: isAhead(first, project) ? "ahead" : "first", first: first.version };
  // Where the pin's release has no tag, the next tag or the work tree shows the line that it is on.
  const pinCommit = releases.find(({ commit }, at) => at >= pinAt && commit)?.commit ?? WORK_TREE;
  // A side line may have a feature early, but may not lose it early: the row still promises it there.
  const earlier = firstCarrier(
    Math.max(lackingAt, gapAt) + 1,
    pinAt,
    (release) =>
      floor.end === "removed" ||
      project.timeline.facts.leadsTo(release, { version: pin.version, commit: pinCommit }),
  );
  return earlier && { kind: "first", first: earlier.version };
}

function backportFault({ backports }: Pin, track: Track, project: Project): Fault | undefined {
  const { releases, states } = track;
  const { versions } = project;
  for (const backport of backports) {
    const lacking = releases.findLast(
      ({ version }, at) => states[at] === "lacks" && backportCovers(backport, version, versions),
    );
    if (lacking !== undefined) return { kind: "lacking-backport", backport, lacking: lacking.version };
    const first = firstOnLine(track, backport, project);
    if (first !== undefined && !backports.includes(first)) return { kind: "late-backport", backport, first };
  }
  return undefined;
}
