import { textOf } from "../../io/syntax/source.js";
import type { AnnotationProblem, Gap } from "../../rule/annotations/model.js";
import type { Subject } from "../../rule/annotations/statement.js";
import type { Wording, Wordings } from "./wording.js";

const LONGEST_NAME = 80;
const GAPS: Readonly<Record<Gap, string>> = {
  "no version": "that is not read as a version",
  foreign: "it seems to count another product's releases",
  "no tag": "no release of that number is tagged",
  renamed: "it seems to have had another name",
  "first tag": "it is already in the first tag",
  undated: "its history shows neither that this is right nor that it is wrong",
};

function nameOf({ kind, name, scope, signature }: Subject): string {
  if (kind === "place") return "This annotation";
  const owner = kind === "declaration" && scope !== "" && scope !== name ? `${scope}.` : "";
  const full = owner + name + (signature === undefined ? "" : `(${signature.replaceAll(",", ", ")})`);
  return full.length > LONGEST_NAME ? `${owner}${name}(…)` : full;
}

/** "zip is marked as added in 1.4" */
function claim({ annotation: { subject, role, at } }: AnnotationProblem): string {
  return subject.kind === "place"
    ? `This annotation says ${textOf(at)}`
    : `${nameOf(subject)} is marked as ${role} in ${textOf(at)}`;
}

function firstShipped({ first, expected }: AnnotationProblem): string {
  if (first !== undefined)
    return expected === undefined ? `It is in ${first}.` : `It first shipped in ${first}.`;
  return `No release has it yet${expected === undefined ? "" : `, so it is due in ${expected}`}.`;
}

function mend({ annotation, expected, file, first }: AnnotationProblem): Wording["fix"] {
  if (expected === undefined && first === undefined)
    return "write the release that will ship it. If this branch is behind a release, merge its base and run this again";
  if (expected === undefined)
    return "write the first release that has it, or mark the line with release-floors-ignore";
  if (annotation.isInName) return `use the macro for ${expected} by hand, and define it if it is new`;
  if (!annotation.isWritable) return `write ${expected} by hand, since this file is not UTF-8`;
  return { program: "release-floors", subcommand: "audit", operands: [file], options: ["--fix"] };
}

export const ANNOTATION_WORDINGS: Wordings<AnnotationProblem> = {
  "annotation-not-in-release": (problem) => ({
    code: "not-in-release",
    message: `${nameOf(problem.arrival)} is marked as added in ${textOf(problem.annotation.at)}, but ${problem.lacking} does not have it. ${firstShipped(problem)}`,
    fix: mend(problem),
  }),
  "annotation-shipped-earlier": (problem) => ({
    code: "shipped-earlier",
    message: `${claim(problem)}, but it already shipped, with this annotation, in ${problem.first}.`,
    fix: mend(problem),
  }),
  "annotation-never-released": (problem) => ({
    code: "never-released",
    message: `${claim(problem)}, but there is no such release: ${problem.lower} was followed by ${problem.upper}.${problem.expected === undefined ? "" : ` ${firstShipped(problem)}`}`,
    fix: mend(problem),
  }),
  "annotation-patch-of-unreleased": (problem) => ({
    code: "never-released",
    message: `${claim(problem)}, but that is a patch of ${problem.minor}, which is not released. ${firstShipped(problem)}`,
    fix: mend(problem),
  }),
  "annotation-far-ahead": (problem) => ({
    code: "not-next-minor",
    message: `${claim(problem)}, which is further than the next release after ${problem.newest}.`,
    fix: "check the number",
  }),
  "annotation-open-series": (problem) => ({
    code: "not-in-release",
    message: `${claim(problem)}, but ${problem.newest} does not have it. That is right only if it ships in a patch release.`,
    fix: "check the number",
  }),
  "annotation-overtaken": (problem) => ({
    code: "not-in-release",
    message: `${claim(problem)}, but ${problem.newest} went out without this annotation. That is right only if it describes code that ${problem.newest} has.`,
    fix: "check the number",
  }),
  "annotation-unjudged": (problem) => ({
    code: "not-in-release",
    message: `${claim(problem)}, which is unjudged: ${GAPS[problem.gap]}.`,
    fix: "check the number",
  }),
  "annotation-unstamped": (problem) => ({
    code: "unstamped",
    message: `${claim(problem)}, but it is about to ship in ${problem.expected}.`,
    fix: `write ${problem.expected}, or mark the line with release-floors-ignore if the number is meant`,
  }),
  "annotation-token-unstamped": (problem) => ({
    code: "unstamped",
    message: `${claim(problem)}, which is no version, and it is about to ship.`,
    fix: mend(problem),
  }),
  "annotation-token-shipped": (problem) => {
    const { annotation, first } = problem;
    const owner = annotation.subject.kind === "place" ? "" : ` on ${nameOf(annotation.subject)}`;
    return {
      code: "placeholder-shipped",
      message: `${JSON.stringify(textOf(annotation.at))}${owner} was never replaced by a version, and it already shipped in ${first}.`,
      fix: mend(problem),
    };
  },
  "annotation-unknown-token": ({ annotation }) => ({
    code: "unknown-placeholder",
    message: `${JSON.stringify(textOf(annotation.at))} looks like a placeholder, but none of the configured ones would stamp it here, so it would ship as it is.`,
    fix: `correct its spelling, or add it or this file to "placeholders" in release-floors.json`,
  }),
};
