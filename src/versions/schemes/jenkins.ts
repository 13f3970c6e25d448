import type { Scheme } from "../scheme.js";
import { MAVEN } from "./maven.js";

const withoutCommit = (qualifier: string): string => qualifier.replace(/\.v[\da-f_]{6,}$/, "");

/** `1305.v04f5ec1f3743` is a count of commits and the last one's id. Older releases have Maven's versions. */
export const JENKINS: Scheme = {
  name: "Jenkins",
  stageOf: (qualifier) => MAVEN.stageOf(withoutCommit(qualifier)),
  compare: (left, right) => MAVEN.compare(withoutCommit(left), withoutCommit(right)),
  countsBuilds: true,
};
