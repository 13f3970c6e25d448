import { carriesKeyword } from "../../rule/keyword.js";
import type { Forecast, ForecastQuery } from "../release-tool.js";
import type { ChangesetCause } from "../shared/omission.js";
import type { Changeset, ReleasePlan } from "./release-plan.js";

export function foreseeChangesets(
  plan: ReleasePlan,
  writesNotes: boolean,
  { releases }: ForecastQuery,
): Forecast {
  const { packageName = "" } = releases;
  const isOwn = ({ name, type }: Changeset["releases"][number]): boolean =>
    name === packageName && type !== "none";
  const own = plan.changesets.filter((changeset) => changeset.releases.some(isOwn));
  const notes = own.map(({ summary }) => `- ${summary.replaceAll("\n", "\n  ")}`).join("\n");

  function omission(keywords: readonly string[]): ChangesetCause {
    const others = plan.changesets.filter(({ summary }) => carriesKeyword(summary, keywords));
    const files = (changesets: readonly Changeset[]): string[] =>
      changesets.map(({ id }) => `.changeset/${id}.md`);
    if (own.length > 0) return { kind: "not-in-changesets", packageName, files: files(own) };
    if (others.length > 0) return { kind: "other-package", packageName, files: files(others) };
    return { kind: "no-changeset", packageName };
  }

  return {
    version: plan.releases.find(isOwn)?.newVersion,
    notes: () => Promise.resolve(writesNotes ? notes : undefined),
    omission: (keywords) => Promise.resolve(omission(keywords)),
  };
}
