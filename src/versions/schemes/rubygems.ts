import { eq, gt, valid } from "@renovatebot/ruby-semver";
import type { Scheme } from "../scheme.js";

// The library orders only lower case as RubyGems does, and takes no letter straight after the first number.
const withNumber = (qualifier: string): string => `1.1${qualifier.toLowerCase()}`;

export const RUBYGEMS: Scheme = {
  name: "RubyGems",
  stageOf(qualifier) {
    if (qualifier === "") return "stable";
    if (valid(withNumber(qualifier)) === null) return undefined;
    return /[.-]dev$/i.test(qualifier) ? "development" : "prerelease";
  },
  compare(left, right) {
    const pair = [withNumber(left), withNumber(right)] as const;
    if (eq(...pair)) return 0;
    return gt(...pair) ? 1 : -1;
  },
};
