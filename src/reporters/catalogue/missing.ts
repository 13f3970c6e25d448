import type { MissingFinding, MissingProblem } from "../../rule/missing/model.js";
import { count } from "../report.js";
import type { Wording, Wordings } from "./wording.js";

function arrival({ first, lacking, expected, declaration }: MissingFinding): string {
  if (first === undefined) return `It is not in ${lacking}, and no later tag has it.`;
  return expected === undefined && !declaration.takesNoPatch
    ? `It is in ${first}, and was not found in ${lacking}.`
    : `It came after ${lacking}, and is in ${first}.`;
}

function remedy({ expected, edit, file, first }: MissingFinding): Wording["fix"] {
  if (edit !== undefined)
    return {
      program: "release-floors",
      subcommand: "audit",
      operands: [file],
      options: ["--missing", "--fix"],
    };
  if (expected !== undefined)
    return `add an annotation with ${expected} by hand, since it has no doc comment that can be written to safely`;
  return `add an annotation with the ${first === undefined ? "release that will ship it" : "first release that has it"}, or mark the line with release-floors-ignore`;
}

export const MISSING_WORDINGS: Wordings<MissingProblem> = {
  "declaration-unannotated": (problem) => ({
    code: "annotation-missing",
    message: `${problem.declaration.name} is public, and no annotation says when it was added. ${arrival(problem)}`,
    fix: remedy(problem),
  }),
  "language-passed-over": ({ language, files }) => ({
    code: "annotation-missing",
    message: `${count(files.length, `${language} file`)} ${files.length === 1 ? "was" : "were"} not checked for missing annotations, since there is no parser for that language.`,
    fix: "check them by hand",
  }),
  "file-unparsed": () => ({
    code: "annotation-missing",
    message: "This file does not parse, so it was not checked for missing annotations.",
    fix: "check it by hand",
  }),
};
