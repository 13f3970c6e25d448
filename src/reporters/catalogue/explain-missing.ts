import type { Pin } from "../../rule/floors/model.js";
import { NO_HASH, subjectOf, type Message } from "../../tools/shared/coming-commits.js";
import type { ChangesetCause, CommitCause, CommitRemedy, Omission } from "../../tools/shared/omission.js";
import type { Finding } from "../finding.js";
import { withdrawal } from "./endings.js";
import { quoted } from "./wording.js";

type Explanation = Pick<Finding, "message" | "fix">;

/** Says what keeps a keyword out of the coming notes. */
export function explainMissing(omission: Omission, pin: Pin): Explanation {
  if (omission.kind === "reverted") return explainReverted(omission.commit, pin);
  const word = quoted(pin.keywords);
  if (omission.kind === "not-in-unreleased")
    return {
      message: `The notes come from the unreleased section of ${omission.changelog}.`,
      fix: `say ${word} in that section`,
    };
  if (!("remedy" in omission)) return explainChangesets(omission, word);
  return { message: commitCause(omission), fix: commitFix(omission, omission.remedy, word) };
}

/** Announcing it anyway would pin what does not exist. */
export function explainReverted(commit: Message, pin: Pin): Explanation {
  return { message: `${named(commit)} was reverted, and the table was not.`, fix: withdrawal(pin) };
}

function named(commit: Message): string {
  const name = commit.hash === NO_HASH ? "The squash title" : `Commit ${commit.hash.slice(0, 7)}`;
  return `${name} ${JSON.stringify(subjectOf(commit))}`;
}

function commitCause(cause: Exclude<CommitCause, { kind: "reverted" }>): string {
  if (cause.kind === "no-commit") return "No commit since the last release has the word.";
  const commit = named(cause.commit);
  switch (cause.kind) {
    case "hidden-type":
      return `${commit} has the word, but the notes leave out its type, ${cause.type}.`;
    case "not-conventional":
      return `${commit} has the word, but it is not a conventional commit.`;
    case "breaking-mark":
      return `${commit} has the word, but this preset cannot read the "!" in it, and leaves the commit out.`;
    case "unparsed":
      return `${commit} has the word, but the release tool cannot parse its body, and leaves the commit out. A line such as "call(inner(a))" does that.`;
    case "elsewhere":
      return `${commit} has the word, but it changes none of this package's files.`;
    case "squashed":
      return `${commit} has the word, but the squash replaces it with ${JSON.stringify(cause.title)}.`;
    case "in-body":
      return `${commit} has the word only in its body, which the notes leave out.`;
    case "unmentioned":
      return cause.commit.hash === NO_HASH
        ? `${commit} does not have the word.`
        : `${commit} added the floor, and its subject does not have the word.`;
  }
}

function commitFix(
  { kind }: CommitCause,
  { isSquash, needsType, takesEmpty }: CommitRemedy,
  word: string,
): string {
  if (kind === "breaking-mark")
    return `drop the "!" and write a "BREAKING CHANGE:" footer, or use the conventionalcommits preset`;
  const type = needsType ? "feat: or fix:" : "";
  if (isSquash && kind !== "elsewhere")
    return `give the pull request a ${type && `${type} `}title that says ${word}`;
  const wanted = `a ${type || "commit"} whose subject says ${word}`;
  const where = takesEmpty ? "git commit --allow-empty" : "it must change a file of this package";
  if (kind === "no-commit") return `commit the feature as ${wanted}`;
  if (kind === "unparsed") return `shorten its body. If it is pushed, add ${wanted} (${where})`;
  if (kind === "elsewhere") return `add ${wanted} (${where})`;
  return `reword it as ${wanted}. If it is pushed, add such a commit (${where})`;
}

function explainChangesets(cause: ChangesetCause, word: string): Explanation {
  const add = `run "changeset add" for ${cause.packageName}, with a summary that says ${word}`;
  if (cause.kind === "no-changeset")
    return { message: `No pending changeset names ${cause.packageName}.`, fix: add };
  const files = cause.files.join(", ");
  return cause.kind === "other-package"
    ? { message: `The word is in ${files}, which does not release ${cause.packageName}.`, fix: add }
    : {
        message: `The notes come from ${files}, and not from commits.`,
        fix: `say ${word} in a changeset's summary`,
      };
}
