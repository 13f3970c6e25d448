import type { CommitProblem } from "../../rule/release-commit.js";
import type { Wordings } from "./wording.js";

export const COMMIT_WORDINGS: Wordings<CommitProblem> = {
  "untracked-file": ({ path, ignored }) => ({
    code: "untracked-file",
    message: `Git ${ignored ? "ignores" : "does not track"} this file, so the release commit would miss its new pin.`,
    fix: { program: "git", subcommand: "add", options: ignored ? ["--force"] : [], operands: [path] },
  }),
  "not-in-assets": ({ path, cause }) => ({
    code: "not-in-commit",
    message: "The release commit would not include this file, so the tag would lack its new pin.",
    fix: {
      assets: `add ${JSON.stringify(path)} to the "assets" of @semantic-release/git`,
      order: "list @semantic-release/git after release-floors/semantic-release",
      outside:
        "run semantic-release in a folder that contains this file: @semantic-release/git sees no other",
    }[cause],
  }),
};
