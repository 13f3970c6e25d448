import type { PlaceholderProblem } from "../../rule/placeholders/model.js";
import { repinCommand } from "../command.js";
import type { Wordings } from "./wording.js";

export const PLACEHOLDER_WORDINGS: Wordings<PlaceholderProblem> = {
  "placeholder-shipped": ({ token, expected }) => ({
    code: "placeholder-shipped",
    message: `${JSON.stringify(token)} was never stamped, and its line already shipped in ${expected}.`,
    fix: repinCommand(),
  }),
};
