export { add, type AddOptions } from "./commands/add.js";
export { assertFloors } from "./commands/assert-floors.js";
export { audit, type AuditOptions } from "./commands/audit.js";
export { check } from "./commands/check.js";
export { cut, type CutOptions } from "./commands/cut.js";
export { init, type InitOptions } from "./commands/init.js";
export { list, type ListOptions } from "./commands/list.js";
export { preview, type PreviewOptions } from "./commands/preview.js";
export { repin, type RepinOptions } from "./commands/repin.js";
export { requiredFloor } from "./commands/required-floor.js";
export { since, type SinceOptions } from "./commands/since.js";
export { validate, type ValidateOptions } from "./commands/validate.js";
export { InputError } from "./io/input-error.js";
export {
  parseChangelog,
  type ChangelogOptions,
  type ChangelogRelease,
} from "./releases/changelog/parse-changelog.js";
export type { ProjectOptions } from "./commands/steps/load/open-project.js";
export type { ListedClaim } from "./reporters/claims.js";
export type { SinceMatch } from "./rule/first-release.js";
export { FloorsError } from "./reporters/floors-error.js";
export type { Change, FloorReport, PackageSummary, Report } from "./reporters/report.js";
export type { Finding, FindingCode } from "./reporters/finding.js";
export { carriesKeyword } from "./rule/keyword.js";
