import type { CommitProblem } from "../../rule/release-commit.js";

import type { Wordings } from "./wording.js";

export const COMMIT_WORDINGS: Wordings<CommitProblem> = {
  "untracked-file": ({ path, ignored }) => ({
    code: "untracked-file",
    message: `Git ${ignored ? "ignores" : "does not track"} this file, so the release commit would miss its new pin.`,
    fix: { program: "git", subcommand: "add", options: ignored ? ["--force"] : [], operands: [path] },
  }),
  "not-in-assets": ({ path, hasGitPlugin }) => ({
    code: "not-in-commit",
    message: "The release commit would not include this file, so the tag would lack its new pin.",
    fix: hasGitPlugin
      ? `add ${JSON.stringify(path)} to the "assets" of @semantic-release/git`
      : `list @semantic-release/git after release-floors/semantic-release, with ${JSON.stringify(path)} in its "assets"`,
  }),
};
