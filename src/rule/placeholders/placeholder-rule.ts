import { textOf } from "../../io/syntax/source.js";
import { replace, type Edit } from "../../io/write/edit.js";
import { stamp } from "../../versions/stamp-format.js";
import { NEXT } from "../../versions/versioning.js";
import type { ClaimRule, Rewrite } from "../claim-rule.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import type { Placeholder, PlaceholderProblem } from "./model.js";

export const placeholderRule: ClaimRule<PlaceholderProblem> = {
  judge: (project) => [
    ...project.placeholders.flatMap((placeholder) => judgePlaceholder(placeholder, project) ?? []),
    ...(project.staleStamps ?? [])
      .filter(({ firstIn }) => firstIn.length === 0)
      .map(({ at }): PlaceholderProblem => ({
        kind: "stamp-undated",
        token: textOf(at),
        isNotice: true,
        ...placeOf(at),
      })),
    ...(project.hiddenFiles ?? []).slice(0, 1).map((file): PlaceholderProblem => ({
      kind: "files-hidden",
      count: project.hiddenFiles?.length ?? 0,
      file,
      line: 1,
      isNotice: true,
    })),
  ],
  tally: (project) => ({
    noun: "placeholder",
    total: project.placeholders.length,
    proven: project.placeholders.filter((placeholder) => choices(placeholder, project).length === 1).length,
  }),
  cut(project, { version, onlyUnstamped }) {
    const { versions } = project;
    const stable = versions.stableOf(version);
    const edits: Edit[] = [];
    const placeholders = project.placeholders.flatMap((placeholder): Placeholder | [] => {
      const { firstIn } = placeholder;
      const mayBeNew = firstIn.length === 0 || firstIn.includes(NEXT);
      if (onlyUnstamped && mayBeNew && !firstIn.includes(version)) return placeholder;
      const releases =
        firstIn.length === 0
          ? [version]
          : firstIn.map((release) => (release === NEXT && !onlyUnstamped ? version : release));
      const [value, other] = choices({ ...placeholder, firstIn: releases }, project);
      const belongsHere = releases.some(
        (release) => release !== NEXT && versions.stableOf(release) === stable,
      );
      if (value === undefined || other !== undefined || !belongsHere)
        return { ...placeholder, stopsCut: true };
      edits.push(stampEdit(placeholder, value, project));
      return [];
    });
    // A stamp with no history is one that a person may have typed.
    const stale = onlyUnstamped ? [] : (project.staleStamps ?? []);
    for (const old of stale) if (old.firstIn.length > 0) edits.push(stampEdit(old, version, project));
    return {
      edits,
      after: { placeholders, staleStamps: stale.filter(({ firstIn }) => firstIn.length === 0) },
    };
  },
  repin(project, { all }): Rewrite {
    const edits: Edit[] = [];
    const placeholders = project.placeholders.filter((placeholder) => {
      const [value, other] = choices(placeholder, project);
      if (!all || value === undefined || value === NEXT || other !== undefined) return true;
      edits.push(stampEdit(placeholder, value, project));
      return false;
    });
    return { edits, after: { placeholders } };
  },
};

/** The versions that a placeholder might stand for. Those that its format writes alike count as one. */
function choices({ firstIn, format }: Placeholder, { versions }: Project): readonly string[] {
  if (firstIn.length === 1 && firstIn[0] === NEXT) return firstIn;
  const byText = new Map<string, string>();
  for (const release of firstIn) {
    const version = release === NEXT || format?.includes("{version}") ? release : versions.stableOf(release);
    const text = version === NEXT ? NEXT : stamp(format, version, versions);
    if (!byText.has(text)) byText.set(text, version);
  }
  return [...byText.values()];
}

function judgePlaceholder(placeholder: Placeholder, project: Project): PlaceholderProblem | undefined {
  const { at, firstIn, stopsCut } = placeholder;
  const all = choices(placeholder, project);
  const [expected] = all;
  if (expected === undefined || expected === NEXT) return undefined;
  const base = { token: textOf(at), ...placeOf(at) };
  // One that may be new is accused of nothing, until a cut has to choose.
  if (all.length > 1)
    return { ...base, kind: "placeholder-undated", choices: all, isNotice: all.includes(NEXT) && !stopsCut };
  const shippedIn = firstIn[0] ?? expected;
  if (shippedIn === project.timeline.facts.untagged)
    return { ...base, kind: "placeholder-unstamped", expected };
  return { ...base, kind: "placeholder-shipped", shippedIn, expected };
}

function stampEdit({ at, format }: Placeholder, version: string, { versions }: Project): Edit {
  const text = stamp(format, version, versions);
  // A v that leads the token is not written twice.
  const hasV = /^v\d/i.test(text) && /v/i.test(at.source.text.charAt(at.start - 1));
  return replace(at, hasV ? text.slice(1) : text);
}
