import { placeOf, quoted, repinCommand, type Finding } from "./finding.js";
import type { TableFloor } from "./model.js";

export interface Cut {
  readonly version: string;
  /** Visible text. Without it, the notes are the changelog's section. */
  readonly notes: string | undefined;
  /** package.json's version before the bump, which stands in for the newest release on a first cut. */
  readonly previous: string | undefined;
}

interface Case {
  readonly floor: TableFloor;
  readonly cut: Cut;
  readonly changelog: string | undefined;
  /** A stable release above the one being cut. */
  readonly later: string | undefined;
  /** What the guard would say after the cut. */
  readonly afterwards: Finding | undefined;
}

type Wording = Pick<Finding, "code" | "message" | "fix" | "expected">;

const OR_HOLD = `If the feature is not ready, give the floor hold: "the reason"`;

/** Why a floor that the guard accepts today stops a cut. */
const WORDINGS = {
  "notes-lack": ({ floor, cut }: Case): Wording => ({
    code: "keyword-missing",
    message: `${wouldShip(floor, cut)}, but the notes do not mention ${quoted(floor.keywords)}.`,
    fix: `put the word in the notes (in a feat: or fix: subject, if they come from commits), or change the floor's keyword. ${OR_HOLD}`,
  }),
  "no-notes": ({ floor, cut, changelog }: Case): Wording => ({
    code: "keyword-missing",
    message: `${wouldShip(floor, cut)}, but there are no notes in which to look for ${quoted(floor.keywords)}.`,
    fix: `add a section for ${cut.version} to ${changelog ?? "a changelog"}, or pass the notes with --notes-file`,
  }),
  "section-lacks": ({ floor, cut, changelog }: Case): Wording => ({
    code: "keyword-missing",
    message: `${wouldShip(floor, cut)}, but its section in ${changelog}, which the guard will read, does not mention ${quoted(floor.keywords)}.`,
    fix: `put the word in that section too`,
  }),
  "not-listed": ({ floor, cut, changelog }: Case): Wording => ({
    code: "never-released",
    message: `${wouldShip(floor, cut)}, but ${changelog} does not list that release, so the guard would not know it.`,
    fix: `add a section for ${cut.version} to ${changelog}`,
  }),
  "below-newest": ({ floor, cut, later }: Case): Wording => ({
    code: "not-in-release",
    message: `${wouldShip(floor, cut)}, but the higher release ${later} went out without it, and a floor promises every later release.`,
    fix: `cut a version above ${later}, or give the floor hold: "the reason" on this branch`,
  }),
  "evidence-gone": ({ floor, cut }: Case): Wording => ({
    code: "not-in-release",
    message: `The tree being released as ${cut.version} does not show the evidence of ${floor.name}, in ${quoted(floor.evidence?.files ?? [])}.`,
    fix: "correct the evidence, which must be a file that git keeps. If its file moved or its text was renamed, list both the old and the new",
  }),
  "proven-otherwise": ({ floor, cut, afterwards }: Case): Wording => ({
    code: afterwards?.code ?? "shipped-earlier",
    message: `${wouldShip(floor, cut)}, but the tags show that its floor is ${afterwards?.expected}.`,
    fix: repinCommand(floor.name, afterwards?.expected),
    expected: afterwards?.expected,
  }),
};

function wouldShip(floor: TableFloor, cut: Cut): string {
  return `${floor.name} would ship in ${cut.version}`;
}

export function cutFinding(kind: keyof typeof WORDINGS, known: Case): Finding {
  return { floor: known.floor.name, ...placeOf(known.floor.at), ...WORDINGS[kind](known) };
}
