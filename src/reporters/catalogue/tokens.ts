import { textOf } from "../../io/syntax/source.js";
import type { AnnotationProblem, StampProblem } from "../../rule/annotations/model.js";
import { NEXT } from "../../versions/versioning.js";
import { mend, nameOf } from "./annotations.js";
import { UNREAD_ADVICE, type Wordings } from "./wording.js";

/** `"TODO" on zip` */
function token({ annotation: { at, subject } }: AnnotationProblem): string {
  return JSON.stringify(textOf(at)) + (subject.kind === "place" ? "" : ` on ${nameOf(subject)}`);
}

export const TOKEN_WORDINGS: Wordings<
  (AnnotationProblem & { readonly kind: `token-${string}` }) | StampProblem
> = {
  "token-shipped"(problem) {
    const { first, expected = first, older } = problem;
    const belongs = expected === first ? "" : `, so it belongs to ${expected}`;
    return {
      code: "placeholder-shipped",
      message: `${token(problem)} was never stamped, and already shipped in ${first}${belongs}.${older === undefined ? "" : ` Its subject is older, and already in ${older}.`}`,
      fix: mend(problem),
    };
  },
  "token-unstamped": (problem) => ({
    code: "unstamped",
    message:
      problem.expected === undefined
        ? `${token(problem)} is about to ship, but it is on older code, so the cut does not know its version.`
        : `${token(problem)} is part of ${problem.expected}, which has its version and its notes, but was not cut.`,
    fix:
      problem.expected === undefined
        ? "write the first release that has it"
        : { program: "release-floors", options: ["--apply"] },
  }),
  "token-undated"(problem) {
    const { choices, isNotice } = problem;
    const shipped = choices.filter((choice) => choice !== NEXT);
    const releases =
      shipped.length > 3
        ? `one of the releases from ${shipped[0]} to ${shipped.at(-1)}`
        : shipped.join(" or ");
    return {
      code: "placeholder-shipped",
      message: `Git cannot tell whether ${token(problem)} ${choices.includes(NEXT) ? "is new, or " : ""}first shipped in ${releases}. ${isNotice ? "A cut will be refused until its version is written by hand." : "A guess could be false, so none is written."}`,
      fix: `write its version by hand. ${UNREAD_ADVICE}`,
    };
  },
  "token-on-older-code": (problem) => ({
    code: "placeholder-shipped",
    message: `${token(problem)} will be stamped with the coming release, although ${problem.older} already has its subject.`,
    fix: "write its first release by hand",
  }),
  "token-unknown": ({ annotation }) => ({
    code: "unknown-placeholder",
    message: `${JSON.stringify(textOf(annotation.at))} looks like a placeholder, but none of the configured ones would stamp it here, so it would ship as it is.`,
    fix: `correct its spelling, or add it or this file to "placeholders" in release-floors.json`,
  }),
  "stamp-undated": ({ text }) => ({
    code: "placeholder-shipped",
    message: `${text} was never released. Git cannot tell whether a cut wrote it here, so it was not moved.`,
    fix: "write its version by hand",
  }),
  "guess-left": ({ text, expected }) => ({
    code: "unstamped",
    message: `${text} was left as it is, since the cut skips this file. If it is a guess at this release, write ${expected}.`,
    fix: `write ${expected}`,
  }),
  "files-hidden": ({ count }) => ({
    code: "unreadable-source",
    message: `A sparse checkout hides this file${count > 1 ? ` and ${count - 1} more` : ""} from the search for mirrors and annotations. A cut will be refused.`,
    fix: { program: "git", subcommand: "sparse-checkout", options: ["disable"] },
  }),
};
