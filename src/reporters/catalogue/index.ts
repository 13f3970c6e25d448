import type { Problem } from "../../rule/claim-rules.js";
import { remedyOf } from "../command.js";
import type { Finding } from "../finding.js";
import type { Notice } from "../notice.js";
import { ANNOTATION_WORDINGS, describeException } from "./annotations.js";
import { CUT_WORDINGS } from "./cut.js";
import { DEADLINE_WORDINGS } from "./deadlines.js";
import { ENDING_WORDINGS } from "./endings.js";
import { FLOOR_WORDINGS } from "./floors.js";
import { MIRROR_WORDINGS } from "./mirrors.js";
import { MISSING_WORDINGS } from "./missing.js";
import { TOKEN_WORDINGS } from "./tokens.js";
import { COMMIT_WORDINGS } from "./release-commit.js";
import { REQUIREMENT_WORDINGS } from "./requirements.js";
import type { Wording, Wordings } from "./wording.js";

const CATALOGUE: Wordings<Problem> = {
  ...FLOOR_WORDINGS,
  ...CUT_WORDINGS,
  ...ENDING_WORDINGS,
  ...COMMIT_WORDINGS,
  ...MIRROR_WORDINGS,
  ...MISSING_WORDINGS,
  ...TOKEN_WORDINGS,
  ...REQUIREMENT_WORDINGS,
  ...ANNOTATION_WORDINGS,
  ...DEADLINE_WORDINGS,
};

/** Puts a problem into words. */
export function describe(problem: Problem): Finding {
  const { floor, file, line, excerpt, expected, nearby, causedBy } = problem;
  const { code, message, fix } = (CATALOGUE[problem.kind] as (problem: Problem) => Wording)(problem);
  const opening = causedBy?.command === "repin" ? `With --to ${causedBy.version}, the guard would say: ` : "";
  const remedy = typeof fix === "string" ? { fix } : remedyOf(fix);
  return { code, floor, file, line, message: opening + message, ...remedy, expected, excerpt, nearby };
}

export function describeNotice(problem: Problem): Notice {
  const { file, line, message } = describe(problem);
  const isExcepted = "exception" in problem;
  return {
    kind: problem.kind,
    file,
    line,
    text: `${file}:${line}: ${message}${isExcepted ? describeException(problem) : ""}`,
    exception: isExcepted ? problem.exception?.id : undefined,
    standsAlone: problem.kind === "guess-left",
  };
}
