import { manifestNotices } from "../../reporters/manifest-notices.js";
import type { LoadedProject } from "./load-project.js";

/** What limits a green verdict, or will stop a later cut. */
export function projectNotices({ unproven, project, releases: { tags, versions } }: LoadedProject): string[] {
  const { changelog, releases } = project.timeline;
  const notices: string[] = [];
  if (unproven !== undefined) notices.push(`Not proven against git: ${unproven.reason}.\n${unproven.remedy}`);

  const unlisted = versions
    .ascending([...tags.keys()].filter((version) => versions.isStable(version) && !releases.has(version)))
    .at(-1);
  if (
    unlisted !== undefined &&
    [...releases.keys()].every((version) => versions.compare(version, unlisted) < 0)
  ) {
    notices.push(
      `${tags.get(unlisted)?.name} is tagged, but ${changelog} does not list it, so it does not count as a release here.`,
    );
  }

  for (const { name, evidence, held } of project.floors) {
    if (evidence === undefined || held || project.evidenced.has(name)) continue;
    notices.push(`The work tree does not show the evidence of ${name}, so a cut would be refused.`);
  }
  return [...notices, ...manifestNotices(project.manifests)];
}
