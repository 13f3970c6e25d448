import type { CutProblem } from "../../rule/floors/problems.js";
import { repinCommand } from "../command.js";
import { listOf } from "../report.js";
import { subjectOfPin, withdrawal } from "./endings.js";
import { quoted, type Wordings } from "./wording.js";

export const CUT_WORDINGS: Wordings<CutProblem> = {
  "notes-lack-keyword": ({ row, version, changelog, isSection }) => ({
    code: "keyword-missing",
    message: `${subjectOfPin(row)} would ship in ${version}, but the notes do not mention ${quoted(row.keywords)}.`,
    fix: `put the word in ${isSection ? `its section of ${changelog} and cut again` : "the notes (in a feat: or fix: subject, if they come from commits)"}, or change the floor's keyword. If it is not ready, or was reverted, ${withdrawal(row)}`,
  }),
  "notes-revert-keyword": ({ row, version }) => ({
    code: "keyword-missing",
    message: `${subjectOfPin(row)} would ship in ${version}, but the notes mention ${quoted(row.keywords)} only in a change that was reverted.`,
    fix: withdrawal(row),
  }),
  "no-notes": ({ row, version, changelog }) => ({
    code: "keyword-missing",
    message: `${subjectOfPin(row)} would ship in ${version}, but there are no notes in which to look for ${quoted(row.keywords)}.`,
    fix: `add a section for ${version} to ${changelog ?? "a changelog"}, or pass the notes with --notes-file`,
  }),
  "section-lacks-keyword": ({ row, version, changelog }) => ({
    code: "keyword-missing",
    message: `${subjectOfPin(row)} would ship in ${version}, but its section in ${changelog}, which the guard will read, does not mention ${quoted(row.keywords)}.`,
    fix: "put the word in that section too",
  }),
  "release-not-listed": ({ row, version, changelog }) => ({
    code: "never-released",
    message: `${subjectOfPin(row)} would ship in ${version}, but ${changelog} does not list that release, so the guard would not know it.`,
    fix: `add a section for ${version} to ${changelog}`,
  }),
  "below-newest": ({ row, version, later }) => ({
    code: "not-in-release",
    message: `${subjectOfPin(row)} would ship in ${version}, but the higher release ${later} went out ${row.end ? "with the feature, and a removal holds for every later release" : "without it, and a floor promises every later release on its line"}.`,
    fix: `cut a version above ${later}, or ${row.end ? `keep the feature and ${withdrawal(row)}` : `give the floor hold: "the reason"`} on this branch`,
  }),
  "may-have-shipped": ({ row, version, unread }) => ({
    code: "shipped-earlier",
    message: `${subjectOfPin(row)} would be stamped ${version}, but it may have shipped in ${listOf(unread)}, which the version file once stated and which has no tag.`,
    fix: `fetch the tags. If it never went out, add "skipped": ${JSON.stringify(unread)} to release-floors.json`,
  }),
  "evidence-gone": ({ row, version, isNew }) => ({
    code: "not-in-release",
    message: `The tree being released as ${version} does not show the evidence of ${row.name}, in ${quoted(row.evidence?.files ?? [])}.`,
    fix: `correct the evidence, which must be a file that git keeps. If its file moved or its text was renamed, list both the old and the new. If the feature is gone, ${isNew ? withdrawal(row) : `give its row removed: "next"`}`,
  }),
  "evidence-stays": ({ row, version, isNew }) => ({
    code: "not-in-release",
    message: `${row.name} is marked as removed, but the tree being released as ${version} still shows its evidence, in ${quoted(row.evidence?.files ?? [])}.`,
    fix: `remove the code, or name evidence that went with the feature. ${isNew ? `If the removal is only planned, write "removeBy" in place of "removed"` : `If the feature is back, take out "removed" and pin it to "next"`}`,
  }),
  "evidence-untracked": ({ row, version, path }) => ({
    code: "untracked-file",
    message: `Git does not track ${path}, the evidence of ${row.name}, so the tag of ${version} would lack it.`,
    fix: { program: "git", subcommand: "add", operands: [path] },
  }),
  "shipped-before-cut": ({ row, version, expected }) => ({
    code: "shipped-earlier",
    message: `${subjectOfPin(row)} would ship in ${version}, but the tags show that it first shipped in ${expected}.`,
    fix: repinCommand(row.name, expected),
  }),
};
