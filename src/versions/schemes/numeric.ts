import type { Scheme } from "../scheme.js";
import { rankedWords } from "./ranked-words.js";

const WORDS = rankedWords("numeric", {
  before: [
    "dev devel snapshot",
    "nightly",
    "canary",
    "next",
    "alpha a",
    "beta b",
    "milestone m",
    "pre preview",
    "rc cr c",
  ],
  release: "final ga release stable",
  after: ["post p pl patch sp hotfix"],
});

/** In `3.7a` and `1.1.1w` the letter counts patches. */
const asPatch = (qualifier: string): string =>
  qualifier.replace(/^[a-z](?=-|$)/, (letter) => `p${Number.parseInt(letter, 36) - 9}`);

/** Any count of numbers, dates included, with the qualifiers that are usual outside any one ecosystem. */
export const NUMERIC: Scheme = {
  name: WORDS.name,
  stageOf: (qualifier) => WORDS.stageOf(asPatch(qualifier)),
  compare: (left, right) => WORDS.compare(asPatch(left), asPatch(right)),
};
