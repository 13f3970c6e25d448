import pep440 from "@renovatebot/pep440";
import type { Scheme } from "../scheme.js";

const withNumber = (qualifier: string): string => `1${qualifier.toLowerCase()}`;

export const PEP_440: Scheme = {
  name: "PEP 440",
  stageOf(qualifier) {
    const version = pep440.explain(withNumber(qualifier));
    if (version === null) return undefined;
    if (version.is_devrelease) return "development";
    return version.is_prerelease ? "prerelease" : "stable";
  },
  compare: (left, right) => pep440.compare(withNumber(left), withNumber(right)),
};
