import type { PlaceholderProblem } from "../../rule/placeholders/model.js";
import { NEXT } from "../../versions/versioning.js";
import { repinCommand } from "../command.js";
import type { Wordings } from "./wording.js";

export const PLACEHOLDER_WORDINGS: Wordings<PlaceholderProblem> = {
  "placeholder-shipped": ({ token, shippedIn, expected }) => ({
    code: "placeholder-shipped",
    message:
      `${JSON.stringify(token)} was never stamped, and already shipped in ${shippedIn}` +
      (shippedIn === expected ? "." : `, so it belongs to ${expected}.`),
    fix: repinCommand(),
  }),
  "placeholder-unstamped": ({ token, expected }) => ({
    code: "unstamped",
    message: `${JSON.stringify(token)} is part of ${expected}, which has its version and its notes, but was not cut.`,
    fix: { program: "release-floors", options: ["--apply"] },
  }),
  "placeholder-undated": ({ token, choices, isNotice }) => {
    const shipped = choices.filter((choice) => choice !== NEXT);
    const releases =
      shipped.length > 3
        ? `one of the releases from ${shipped[0]} to ${shipped.at(-1)}`
        : shipped.join(" or ");
    const doubt = choices.includes(NEXT)
      ? `whether ${JSON.stringify(token)} is new, or first shipped in ${releases}`
      : `whether ${JSON.stringify(token)} first shipped in ${releases}`;
    return {
      code: "placeholder-shipped",
      message: `Git cannot tell ${doubt}. ${isNotice ? "A cut will be refused until its version is written by hand." : "A guess could be false, so none is written."}`,
      fix: "write its version by hand. If a release's tag is missing here, git fetch --tags may settle it",
    };
  },
  "stamp-undated": ({ token }) => ({
    code: "placeholder-shipped",
    message: `${token} was never released. Git cannot tell whether a cut wrote it here, so it was not moved.`,
    fix: "write its version by hand",
  }),
  "files-hidden": ({ count }) => ({
    code: "unreadable-source",
    message: `A sparse checkout hides this file${count > 1 ? ` and ${count - 1} more` : ""} from the search for mirrors and placeholders. A cut will be refused.`,
    fix: { program: "git", subcommand: "sparse-checkout", options: ["disable"] },
  }),
};
