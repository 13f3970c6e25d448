export { parseChangelog } from "./project/changelog/parse-changelog.js";
export { carriesKeyword } from "./rule/keyword.js";
