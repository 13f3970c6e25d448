import { numbered } from "../../../rule/annotations/numbered.js";
import type { ReleaseIndex } from "../../../rule/annotations/release-index.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import type { Release } from "../../../rule/timeline.js";
import type { AnnotationLineage } from "./lineage.js";
import { announcedBy } from "./probe.js";

/** An annotation that names a release which seems to lack what it announces. */
export interface Suspect {
  readonly lineage: AnnotationLineage;
  readonly subject: Subject;
  /** The last release that it names, on this line if it can be, or else `lacking`. */
  readonly named: Release;
  /** The releases between which the subject came. `first` is absent for the coming one. */
  readonly lacking: Release;
  readonly first: Release | undefined;
}

export function suspectOf(lineage: AnnotationLineage, releases: ReleaseIndex): Suspect | undefined {
  const facts = numbered(lineage.traced, releases);
  if (facts === undefined) return undefined;
  const { lacking, first } = facts.trace.announced
    ? releases.date(facts.trace.announced.presence)
    : facts.origin;
  const subject = announcedBy(lineage.earliest) ?? lineage.earliest.mark.subject;
  const named =
    first && (facts.named.findLast((release) => releases.line.includes(release)) ?? facts.named.at(-1));
  return lacking && { lineage, subject, named: named ?? lacking, lacking, first };
}
