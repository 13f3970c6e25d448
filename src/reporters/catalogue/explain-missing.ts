import type { Commit } from "../../io/git/commits.js";
import { quoted } from "./wording.js";
import type { Finding } from "../finding.js";
import { carriesKeyword } from "../../rule/keyword.js";
import { NO_HASH, type ComingCommits } from "../../tools/notes/coming-commits.js";

function subjectOf({ message }: Commit): string {
  return message.split("\n", 1)[0] ?? "";
}

function describe(commit: Commit): string {
  return `${commit.hash === NO_HASH ? "The squash title" : `Commit ${commit.hash.slice(0, 7)}`} ${JSON.stringify(subjectOf(commit))}`;
}

/** Names the commit that hides a keyword from the notes. `origin` is the one that added the floor. */
export function explainMissing(
  keywords: readonly string[],
  { commits, squashed }: ComingCommits,
  origin: Commit | undefined,
): Pick<Finding, "message" | "fix"> {
  const word = quoted(keywords);
  const inSubject = (commit: Commit): boolean => carriesKeyword(subjectOf(commit), keywords);
  const title = commits.find(({ hash }) => hash === NO_HASH);
  const fix =
    title === undefined
      ? `reword it as a feat: or fix: whose subject says ${word}. If it is pushed, add such a commit (git commit --allow-empty)`
      : `give the pull request a feat: or fix: title that says ${word}`;

  const hidden = commits.find(inSubject);
  if (hidden !== undefined) {
    const type = /^(\w+)(?:\(.*?\))?!?: /.exec(subjectOf(hidden))?.[1];
    const why =
      type === undefined ? "it is not a conventional commit" : `the notes leave out its type, ${type}`;
    return { message: `${describe(hidden)} has the word, but ${why}.`, fix };
  }
  const lost = squashed.find(inSubject);
  if (title !== undefined && lost !== undefined) {
    return {
      message: `${describe(lost)} has the word, but the squash replaces it with ${JSON.stringify(title.message)}.`,
      fix,
    };
  }
  const inBody = commits.find(({ message }) => carriesKeyword(message, keywords));
  if (inBody !== undefined)
    return { message: `${describe(inBody)} has the word only in its body, which the notes leave out.`, fix };
  if (title !== undefined) return { message: `${describe(title)} does not have the word.`, fix };
  if (origin !== undefined)
    return { message: `${describe(origin)} added the floor, and its subject does not have the word.`, fix };
  return {
    message: "No commit since the last release has the word.",
    fix: `commit the feature as a feat: or fix: whose subject says ${word}`,
  };
}
