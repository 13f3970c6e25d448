import { NEXT } from "../versions/semver-pins.js";
import { placeOf, quoted, repinCommand, type Finding } from "./finding.js";
import type { Project, TableFloor } from "./model.js";
import type { Proof } from "./floors/proof.js";
import type { Releases } from "./releases.js";
import { nearbyReleases } from "./floors/nearby-releases.js";

/** What is known when a pin's finding is put into words. */
export interface Case {
  readonly floor: TableFloor;
  readonly project: Project;
  readonly releases: Releases;
  readonly proof: Proof | undefined;
}

export type PinCode =
  | "not-in-release"
  | "shipped-earlier"
  | "never-released"
  | "not-next-minor"
  | "keyword-missing";

type Wording = Pick<Finding, "message" | "fix" | "expected">;

const MOST_CANDIDATES = 8;

const WORDINGS: Readonly<Record<PinCode, (known: Case) => Wording>> = {
  "not-in-release"({ floor, project, releases, proof }) {
    const first = proof?.first?.version;
    const truth =
      first === undefined ? "No later release has it either." : `Every release from ${first} on has it.`;
    return repinTo(
      floor,
      first ?? releases.nextMinor,
      `${pinned(floor)}, but release ${proof?.lacking?.version} ${lack(floor)}. ${truth}\n${evidenceHint(floor, project)}`,
    );
  },

  "shipped-earlier"({ floor, proof }) {
    const first = proof?.first?.version ?? "";
    const hint =
      floor.evidence === undefined
        ? ""
        : "\nIf that release cannot run the feature, the evidence matches too early.";
    return repinTo(floor, first, `${pinned(floor)}, but it already shipped in ${first}.${hint}`);
  },

  "never-released"(known) {
    const { floor, project, proof } = known;
    const { changelog, releases } = project.timeline;
    const absent =
      changelog === undefined
        ? "no release has that tag"
        : `${changelog} lists no ${releases.size > 0 ? "such " : ""}release`;
    const unlisted = project.tagged.has(floor.since)
      ? `\n${floor.since} has a tag. If its notes are in another file, add that file to "changelog" in release-floors.json.`
      : "";
    const first = proof?.first?.version;
    if (first === undefined) return askForTo(known, `${pinned(floor)}, but ${absent}.${unlisted}`);
    return repinTo(floor, first, `${pinned(floor)}, but ${absent}. It first shipped in ${first}.${unlisted}`);
  },

  "not-next-minor"({ floor, releases: { newest, nextMinor } }) {
    const after = newest === undefined ? "" : ` after ${newest}`;
    return repinTo(
      floor,
      nextMinor,
      `${pinned(floor)}, which is not released. A pending pin is "next", or ${nextMinor}, the next minor${after}.`,
    );
  },

  "keyword-missing"(known) {
    const { floor, proof } = known;
    const message = `${pinned(floor)}, but the notes of ${floor.since} do not mention ${quoted(floor.keywords)}.`;
    if (proof?.first?.version !== floor.since) return askForTo(known, message);
    return {
      message: `${message} Git shows that the pin is right.`,
      fix: `mention it in those notes, change the floor's keyword, or replace the keyword with exempt: "the reason"`,
    };
  },
};

export function pinFinding(code: PinCode, known: Case): Finding {
  const { floor, proof } = known;
  const wording = WORDINGS[code](known);
  const strip = proof?.fault && wording.expected ? nearbyReleases(floor, proof, wording.expected) : undefined;
  return { code, floor: floor.name, ...placeOf(floor.at), ...wording, strip };
}

function pinned({ name, since }: TableFloor): string {
  return since === NEXT ? `${name} is pending` : `${name} is pinned to ${since}`;
}

function lack({ evidence }: TableFloor): string {
  return evidence === undefined ? "does not have it" : "does not show its evidence";
}

function evidenceHint(floor: TableFloor, project: Project): string {
  if (floor.evidence === undefined) {
    const text = JSON.stringify(floor.keywords[0] ?? floor.name);
    return `If the feature is older than its entry, keep the pin and name the code that shows it:\n  evidence: { file: "path/to/its/source", text: ${text} }`;
  }
  return project.evidenced.has(floor.name)
    ? "If its file moved or its text was renamed, keep the pin and list the old one in the evidence too."
    : "The work tree does not show the evidence either: check its file and text before you move the pin.";
}

function repinTo(floor: TableFloor, expected: string, message: string): Wording {
  return { message, fix: repinCommand(floor.name), expected };
}

/** Notes can only suggest a release, so the choice is left to a person. */
function askForTo({ floor, releases }: Case, message: string): Wording {
  const candidates = releases.carrying(floor.keywords);
  const more = candidates.length > MOST_CANDIDATES ? ` and ${candidates.length - MOST_CANDIDATES} more` : "";
  const advice =
    candidates.length > 0
      ? `Releases whose notes mention it: ${candidates.slice(0, MOST_CANDIDATES).join(", ")}${more}.`
      : `Name the first release that has it, or "next" if none does.`;
  return {
    message: `${message}\n${advice}`,
    fix: repinCommand(floor.name, candidates.length === 1 ? candidates[0] : "VERSION"),
  };
}
