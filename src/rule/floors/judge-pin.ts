import { NEXT } from "../../versions/semver-pins.js";
import type { Finding } from "../finding.js";
import type { Project, TableFloor } from "../model.js";
import { pinFinding, type Case, type PinCode } from "../pin-findings.js";
import { prove } from "./proof.js";
import type { Releases } from "../releases.js";

export type FloorStatus = "pending" | "held" | "released" | "broken";

export interface PinVerdict {
  readonly floor: TableFloor;
  readonly status: FloorStatus;
  readonly finding?: Finding;
}

/** The rule. A floor gets one finding, and git's comes first, because it knows the right number. */
export function judgePin(floor: TableFloor, project: Project, releases: Releases): PinVerdict {
  if (floor.held) return { floor, status: "held" };
  const known = { floor, project, releases, proof: prove(floor, project, releases) };
  const code = known.proof?.fault ?? changelogFault(known);
  if (code !== undefined) return { floor, status: "broken", finding: pinFinding(code, known) };
  return { floor, status: releases.has(floor.since) ? "released" : "pending" };
}

function changelogFault({ floor: { since, keywords }, project, releases }: Case): PinCode | undefined {
  if (since === NEXT || since === project.timeline.awaitingTag) return undefined;
  if (releases.isAboveNewest(since)) return since === releases.nextMinor ? undefined : "not-next-minor";
  if (!releases.has(since)) return "never-released";
  return keywords.length === 0 || releases.mayCarry(since, keywords) ? undefined : "keyword-missing";
}
