import type { Doubt } from "../../rule/annotations/model.js";

/** What a notice adds to the words of the finding that it would have been. */
export function describeDoubt(doubt: Doubt): string {
  return `It may be meant: ${cause(doubt)}. Correct it, or mark the line with release-floors-ignore.`;
}

function cause(doubt: Doubt): string {
  switch (doubt.reason) {
    case "reworked": {
      const { commit, removed } = doubt.origin;
      const change =
        commit === undefined
          ? "your uncommitted changes remove or move"
          : `it came with commit ${commit.slice(0, 9)}, which removed or moved`;
      return `${change} ${removed} lines, so it could be older code under a new name`;
    }
    case "merged":
      return "it came in a merge, so git does not show what it replaced";
    case "inherited":
      return "that release uses the name elsewhere, so this could be an override";
    case "preview":
      return "several releases gained annotations with this number ahead of time, so they could be previews";
    case "deadline":
      return `without "since", a deprecation can be dated ahead`;
    case "untagged":
      return `${doubt.version} has no tag yet, so it could still gain this`;
    case "remote":
      return "it is more than a major above every release, so it could be another product's number";
    case "announced":
      return `the changelog announces it in ${doubt.version}`;
    case "misplaced tag":
      return `the files tagged ${doubt.version} state another version, so that tag could be on the wrong commit`;
    case "unconfirmed":
      return `git cannot confirm ${doubt.unexplained} of this project's ${doubt.total} numbers, so they could count something else`;
    case "batch":
      return `${doubt.size} annotations with this number are contradicted, which looks like a convention`;
    case "unknown":
      return "a question mark can say that nobody knows the version";
  }
}
