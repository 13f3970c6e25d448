import { countProven } from "../rule/annotations/judge-annotation.js";
import type { AnnotationVerdict, Skipped } from "../rule/annotations/model.js";
import type { DeadlineVerdict } from "../rule/deadlines/model.js";
import type { Verdict } from "../rule/judge.js";
import type { MissingAnnotations } from "../rule/missing/model.js";
import type { Project } from "../rule/model.js";
import { count } from "./report.js";

/** "40 annotations: 31 proven (1 of them unreleased), 2 wrong, 7 unjudged." */
export function describeVerdicts(verdicts: readonly AnnotationVerdict[]): string {
  const number = (wanted: AnnotationVerdict["status"]): number =>
    verdicts.filter(({ status }) => status === wanted).length;
  const pending = number("pending") > 0 ? ` (${number("pending")} of them unreleased)` : "";
  const { total, proven } = countProven(verdicts);
  return `${count(total, "annotation")}: ${proven} proven${pending}, ${number("wrong")} wrong, ${number("unjudged")} unjudged.`;
}

/** "5 promised removals in 80 source files: 2 overdue, 2 not due, 1 unjudged." */
export function describePromises(verdicts: readonly DeadlineVerdict[], files: number): string {
  const shares = (["overdue", "not due", "unjudged"] as const).map(
    (wanted) => `${verdicts.filter(({ status }) => status === wanted).length} ${wanted}`,
  );
  const found = `${count(verdicts.length, "promised removal")} in ${count(files, "source file")}`;
  return verdicts.length === 0 ? `${found}.` : `${found}: ${shares.join(", ")}.`;
}

/** Empty where missing annotations were not looked for. */
export function describeMissing(
  all: readonly { readonly project: Project; readonly verdict: Verdict }[],
): string {
  const searches = all.flatMap(({ project }) => project.missing ?? []);
  if (searches.length === 0) return "";
  const { length } = all
    .flatMap(({ verdict }) => verdict.problems)
    .filter(({ kind }) => kind === "declaration-unannotated");
  const checked = searches.reduce((sum, search) => sum + search.checked, 0);
  return `${count(length, "annotation")} missing in ${count(checked, "source file")}.${describeLanguages(searches)}`;
}

/** With a space before it. Empty where no language was passed over. */
export function describeLanguages(searches: readonly MissingAnnotations[]): string {
  const languages = searches.flatMap(({ passedOver }) =>
    passedOver.flatMap(({ language }) => language ?? []),
  );
  return languages.length === 0 ? "" : ` Passed over, with no parser: ${[...new Set(languages)].join(", ")}.`;
}

/** Empty where nothing was skipped. */
export function describeSkipped(all: readonly Skipped[]): string {
  const nouns = {
    ignored: "ignored annotation",
    setAside: "test, vendored or changelog file",
    unreadable: "binary, huge or minified file",
    hidden: "hidden (sparse checkout) file",
  } as const;
  const parts = Object.entries(nouns).flatMap(([key, noun]) => {
    const total = all.reduce((sum, skipped) => sum + skipped[key as keyof Skipped], 0);
    return total === 0 ? [] : count(total, noun);
  });
  return parts.length === 0 ? "" : `Skipped ${parts.join("; ")}.`;
}
