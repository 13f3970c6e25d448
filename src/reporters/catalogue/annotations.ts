import { textOf } from "../../io/syntax/source.js";
import { EXCEPTIONS } from "../../rule/annotations/exceptions.js";
import type { AnnotationProblem, Reason } from "../../rule/annotations/model.js";
import type { Subject } from "../../rule/annotations/statement.js";
import { repinCommand } from "../command.js";
import { listOf } from "../report.js";
import type { Wording, Wordings } from "./wording.js";

const LONGEST_NAME = 80;

export function nameOf({ kind, name, scope, signature }: Subject): string {
  if (kind === "place") return "This annotation";
  const owner = kind === "declaration" && scope !== "" && scope !== name ? `${scope}.` : "";
  const full = owner + name + (signature === undefined ? "" : `(${signature.replaceAll(",", ", ")})`);
  return full.length > LONGEST_NAME ? `${owner}${name}(…)` : full;
}

/** "zip is marked as added in 1.4" */
function claim({ annotation: { subject, role, value, remark, at } }: AnnotationProblem): string {
  if (subject.kind === "place") return `This annotation says ${textOf(at)}`;
  // With a remark, what was added may be only a part, such as a parameter.
  return role === "added" && value.kind === "version" && remark !== ""
    ? `This annotation of ${nameOf(subject)} says ${textOf(at)}`
    : `${nameOf(subject)} is marked as ${role} in ${textOf(at)}`;
}

function firstShipped({ first, expected }: AnnotationProblem): string {
  if (first !== undefined)
    return expected === undefined ? `It is in ${first}.` : `It first shipped in ${first}.`;
  return `No release has it yet${expected === undefined ? "" : `, so it is due in ${expected}`}.`;
}

export function mend({ annotation, expected, file, first, mayBeCopied }: AnnotationProblem): Wording["fix"] {
  if (mayBeCopied)
    return "write the release that will ship it. If the file is another product's, put a comment with release-floors-ignore-file in it";
  if (expected === undefined && first === undefined)
    return "write the release that will ship it, or mark the line with release-floors-ignore. If this branch is behind a release, merge its base first";
  if (expected === undefined)
    return "write the first release that has it, or mark the line with release-floors-ignore";
  if (annotation.placeholder !== undefined) return repinCommand();
  if (annotation.isInName) return `use the macro for ${expected} by hand, and define it if it is new`;
  if (!annotation.isWritable) return `write ${expected} by hand, since this file is not UTF-8`;
  return { program: "release-floors", subcommand: "audit", operands: [file], options: ["--fix"] };
}

/** What a notice adds to the words of the finding that it would have been. */
export function describeException({ exception }: AnnotationProblem): string {
  const row = EXCEPTIONS.find(({ id }) => id === exception?.id);
  const others =
    exception?.count === undefined ? "" : ` So are ${exception.count - 1} more with this number.`;
  return row === undefined ? "" : `${others} It may be meant: ${row.sentence} (exception: ${row.id}).`;
}

export function describeReason(reason: Reason): string {
  switch (reason.why) {
    case "no version":
      return "that is not read as a version";
    case "lone number":
      return "a lone number could be a year or a platform";
    case "foreign":
      return "its folder has a version or a licence of its own, so these tags are not its releases";
    case "no history":
      return "git cannot show the releases";
    case "no tag":
      return "no release of that number is tagged";
    case "before the tags":
      return "that is before the first tag";
    case "convention":
      return "its number seems to be a convention";
    case "written later":
      return "it was written after that release, and is about nothing that can be looked for there";
    case "older subject":
      return `its subject is older, and already in ${reason.version}`;
    case "later subject":
      return `its subject is not found under this name before ${reason.version}`;
    case "untagged":
      return `${reason.version} has no tag, and could have been the first to have it`;
    case "other line":
      return `${reason.version} is a prerelease or on another line, and is not the first there to have it`;
    case "unreadable":
      return `${reason.path ?? "its file"} cannot be read in ${reason.version}`;
  }
}

export const ANNOTATION_WORDINGS: Wordings<AnnotationProblem & { readonly kind: `annotation-${string}` }> = {
  "annotation-not-in-release": (problem) => ({
    code: "not-in-release",
    message: `${nameOf(problem.announced)} is marked as added in ${textOf(problem.annotation.at)}, but ${problem.lacking} does not have it. ${firstShipped(problem)}`,
    fix: mend(problem),
  }),
  "annotation-shipped-earlier": (problem) => ({
    code: "shipped-earlier",
    message: `${claim(problem)}, but it already shipped, with this annotation, in ${problem.first}.`,
    fix: mend(problem),
  }),
  "annotation-moved": (problem) => ({
    code: "shipped-earlier",
    message: `${claim(problem)}, but it shipped in ${problem.first}, and used to say ${problem.from}. A script that bumps the version may have moved it.`,
    fix: mend(problem),
  }),
  "annotation-never-released": (problem) => ({
    code: "never-released",
    message: `${claim(problem)}, but there is no such release: ${problem.lower} was followed by ${problem.upper}.${problem.expected === undefined ? "" : ` ${firstShipped(problem)}`}`,
    fix: mend(problem),
  }),
  "annotation-not-next": (problem) => ({
    code: "not-next-minor",
    message: `${claim(problem)}, which is not released, and cannot come next${problem.newest === undefined ? "" : ` after ${problem.newest}`}.${problem.expected === undefined ? "" : ` ${firstShipped(problem)}`}`,
    fix: mend(problem),
  }),
  "annotation-malformed": ({ correct }) => ({
    code: "malformed-annotation",
    message: `This looks like ${correct}, but is not written so, and no tool will read it.`,
    fix: `write ${correct}, or mark the line with release-floors-ignore`,
  }),
  "annotation-gap": (problem) => ({
    code: "not-in-release",
    message: `${claim(problem)}, which has it, but ${listOf(problem.gap)} ${problem.gap.length > 1 ? "do" : "does"} not. ${problem.first === undefined ? "No release since has it." : `Every release from ${problem.first} on has it.`}`,
    fix: "check the number",
  }),
  "annotation-overtaken": (problem) => ({
    code: "not-in-release",
    message: `${claim(problem)}, but ${problem.newest} went out without this annotation. That is right only if it describes code that ${problem.newest} has.`,
    fix: "check the number",
  }),
  "annotation-unjudged": (problem) => ({
    code: "not-in-release",
    message: `${claim(problem)}, which is unjudged: ${describeReason(problem.reason)}.`,
    fix: "check the number",
  }),
  "annotation-unstamped": (problem) => ({
    code: "unstamped",
    message: `${claim(problem)}, but it is about to ship in ${problem.expected ?? "another release"}.`,
    fix: `write ${problem.expected ?? "its first release"}, or mark the line with release-floors-ignore if the number is meant`,
  }),
};
