import { comparePins } from "../../versions/semver-pins.js";
import type { LoadedProject } from "./load-project.js";
import type { Manifest } from "../../rule/model.js";
import { ascending, isStable } from "../../versions/order.js";
import { lineAt } from "../../io/syntax/source.js";

/** What limits a green verdict, or will stop a later cut. */
export function projectNotices({ unproven, facts, tags }: LoadedProject): string[] {
  const { changelog, releases } = facts.timeline;
  const notices: string[] = [];
  if (unproven !== undefined) notices.push(`Not proven against git: ${unproven.reason}.\n${unproven.remedy}`);

  const unlisted = ascending(
    [...tags.keys()].filter((version) => isStable(version) && !releases.has(version)),
  ).at(-1);
  if (unlisted !== undefined && [...releases.keys()].every((version) => comparePins(version, unlisted) < 0)) {
    notices.push(
      `${tags.get(unlisted)?.name} is tagged, but ${changelog} does not list it, so it does not count as a release here.`,
    );
  }

  for (const { name, evidence, held } of facts.floors) {
    if (evidence === undefined || held || facts.evidenced.has(name)) continue;
    notices.push(`The work tree does not show the evidence of ${name}, so a cut would be refused.`);
  }
  return [...notices, ...manifestNotices(facts.manifests)];
}

export function manifestNotices(manifests: readonly Manifest[]): string[] {
  const unchecked = [...new Set(manifests.flatMap(({ uncheckedBundles }) => uncheckedBundles))];
  const numbers = manifests.flatMap(({ source, declared }) =>
    declared?.at.bare && /^\d+(?:\.\d+)?$/.test(declared.text)
      ? `${source.file}:${lineAt(source, declared.at.start)}`
      : [],
  );
  return [
    ...unchecked.map(
      (file) => `${file} starts a bundle that was not checked, since "manifests.files" does not match it.`,
    ),
    ...numbers.map(
      (place) =>
        `${place}: quote this requirement. An engine's parser reads it as a number, which the gate refuses.`,
    ),
  ];
}
