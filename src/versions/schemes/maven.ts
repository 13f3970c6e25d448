import type { Scheme } from "../scheme.js";
import { rankedWords } from "./ranked-words.js";

/** Maven sorts words that it does not know above the release. `pr1` and `preview` mean the opposite, so they go below. */
const WORDS = rankedWords("Maven", {
  before: ["dev", "ea", "alpha a", "beta b", "milestone m", "pr pre preview", "rc cr", "snapshot"],
  release: "final ga release incubating",
  after: ["sp"],
});

export const MAVEN: Scheme = {
  ...WORDS,
  // A letter is short for its word only before a number.
  stageOf: (qualifier) =>
    /(?<![a-z])[abm](?![a-z\d])/i.test(qualifier) ? undefined : WORDS.stageOf(qualifier),
};
