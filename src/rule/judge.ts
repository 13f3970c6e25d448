import type { Finding } from "./finding.js";
import { judgeMirrors, judgePlaceholders } from "./judge-copies.js";
import { judgeManifest } from "./requirements/judge-requirement.js";
import { judgePin, type PinVerdict } from "./floors/judge-pin.js";
import type { Edit, Project } from "./model.js";
import { releasesOf } from "./releases.js";

export interface Verdict {
  readonly newest: string | undefined;
  readonly pins: readonly PinVerdict[];
  readonly findings: readonly Finding[];
}

/** What a command will write, and the verdict on the tree that it leaves. */
export interface Plan {
  readonly verdict: Verdict;
  readonly edits: readonly Edit[];
  readonly refused: boolean;
}

/** The guard. The cut and `repin` ask it about the tree that they would leave. */
export function judge(project: Project): Verdict {
  const { floors } = project;
  const releases = releasesOf(project.timeline);
  const pins = floors.map((floor) => judgePin(floor, project, releases));
  const findings = [
    ...pins.flatMap(({ finding }) => finding ?? []),
    ...judgeMirrors(project.mirrors, floors),
    ...judgePlaceholders(project.placeholders),
    ...project.manifests.flatMap((manifest) => judgeManifest(manifest, floors)),
  ];
  return { newest: releases.newest, pins, findings };
}

/** Writes nothing, and marks the floors that the findings are about. */
export function refusal(verdict: Verdict, findings: readonly Finding[]): Plan {
  const places = new Set(findings.map(({ floor, file }) => `${file}\0${floor}`));
  const pins = verdict.pins.map((pin): PinVerdict => {
    const { name, at } = pin.floor;
    return places.has(`${at.source.file}\0${name}`) ? { ...pin, status: "broken" } : pin;
  });
  return { verdict: { ...verdict, pins, findings }, edits: [], refused: true };
}
