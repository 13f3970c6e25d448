import { syntaxOf } from "../../io/syntax/tree.js";
import type { Pin } from "../../rule/floors/model.js";
import type { FloorProblem } from "../../rule/floors/problems.js";
import { NEXT } from "../../versions/versioning.js";
import { repinCommand } from "../command.js";
import { listOf } from "../report.js";
import { subjectOfPin, withdrawal } from "./endings.js";
import { quoted, UNREAD_ADVICE, type Wording, type Wordings } from "./wording.js";

export const FLOOR_WORDINGS: Wordings<FloorProblem> = {
  "not-in-release"({ row, lacking, first, target }) {
    const backports = target?.backports.filter((version) => !row.backports.includes(version)) ?? [];
    const hint =
      backports.length > 0 ? `It stays true as a backport: ${listOf(backports)}.` : evidenceHint(row);
    const shown = row.evidence === undefined || row.end ? "does not have it" : "does not show its evidence";
    const [lack, none, has] =
      row.end === "removed"
        ? ["still has the feature", "No later release is without it.", "is without it"]
        : [shown, "No later release has it either.", "has it"];
    const truth = first === undefined ? none : `Every release from ${first} on ${has}.`;
    return {
      code: "not-in-release",
      message: `${pinned(row)}, but release ${lacking} ${lack}. ${truth}\n${hint}`,
      fix: repinCommand(row.name),
    };
  },

  "evidence-unclear"({ row, lacking, evidencedNow, foundIn, goneFrom }) {
    const message = `${pinned(row)}, but release ${lacking} does not show its evidence.`;
    if (!evidencedNow) {
      const removal =
        goneFrom === undefined ? "" : `. If the feature is gone, give its row removed: "${goneFrom}"`;
      return {
        code: "not-in-release",
        message: `${message}\nThe work tree does not show the evidence either, so the evidence may be what is wrong.`,
        fix:
          "correct the evidence's file and text. If the file moved or the text was renamed, list both the old and the new" +
          removal,
      };
    }
    return {
      code: "not-in-release",
      message: `${message}\n${whereabouts(foundIn)}. If it was there, keep the pin and add that file to the evidence. If not, name the first release that has the feature.`,
      fix: repinCommand(row.name, "VERSION"),
    };
  },

  "removal-unclear": ({ row, lacking, foundIn }) => ({
    code: "shipped-earlier",
    message: `${pinned(row)}, but ${lacking} already does not show the feature's evidence.\n${whereabouts(foundIn)}. If it was there, keep the pin and add that file to the evidence. If not, name the first release without the feature.`,
    fix: repinCommand(row.name, "VERSION"),
  }),

  "removal-undone": ({ row, lacking }) => ({
    code: "not-in-release",
    message: `${pinned(row)}, but release ${lacking} shows the feature's evidence, and so does the work tree.`,
    fix: `if the feature is there, take "removed" out of its row, then run repin. If it is gone, name evidence that went with it`,
  }),

  "never-shown": ({ row, lacking }) => ({
    code: "not-in-release",
    message: `${pinned(row)} and has been removed, but neither ${lacking} nor any other release ${row.evidence ? "shows its evidence" : "has it in its table"}.`,
    fix: `name evidence that those releases show. If the feature never shipped, delete its row`,
  }),

  "ends-first": ({ row, later }) => ({
    code: "never-released",
    message: `${pinned(later)}, but ${subjectOfPin(row, "the")} has not shipped before that.`,
    fix: row.end
      ? withdrawal(row)
      : `if the feature went before any release had it, delete its row. Otherwise ${withdrawal(later)}`,
  }),

  "removed-on-newer-line": ({ row, removal }) => ({
    code: "not-in-release",
    message: `${row.name} was removed in ${removal}, which this branch has not reached. This line keeps it, and the releases from there on are not judged.`,
    fix: "nothing",
  }),

  "deprecated-on-older-line": ({ row, first, higher }) => ({
    code: "shipped-earlier",
    message: `${pinned(row)}, though this line has it from ${first} on. It stays so, since the higher release ${higher} does not have it.`,
    fix: "nothing",
  }),

  "backport-not-in-release": ({ row, backport, lacking, expected }) => ({
    code: "not-in-release",
    message: `${row.name} lists the backport ${backport}, but release ${lacking} does not have it. ${
      expected === undefined
        ? "No later release on that line has it either."
        : `That line has it from ${expected} on.`
    }`,
    fix: repinCommand(row.name),
  }),

  "row-unclear": ({ row, lacking, formerName }) => ({
    code: "not-in-release",
    message: `${pinned(row)}, but release ${lacking} has no row of that name. ${row.since} has ${formerName}, with the same pin and keyword.\nIf that is the same feature, keep the pin and add: ${evidenceExample(row)}\nIf not, name the first release that has it.`,
    fix: repinCommand(row.name, "VERSION"),
  }),

  "backport-shipped-earlier": ({ row, backport, expected }) => ({
    code: "shipped-earlier",
    message: `${row.name} lists the backport ${backport}, but that line already shipped it in ${expected}.`,
    fix: repinCommand(row.name),
  }),

  undated: ({ row, isEarly, first, unread }) => ({
    code: isEarly ? "not-in-release" : "shipped-earlier",
    message: `${pinned(row)}, but it first shipped in ${first} or in ${listOf(unread)}, which git cannot read.\n${UNREAD_ADVICE} Otherwise name the first release that has it.`,
    fix: repinCommand(row.name, "VERSION"),
  }),

  "backport-unrecorded": ({ row, expected }) => ({
    code: "shipped-earlier",
    message: `${pinned(row)}, but this line already shipped it in ${expected}, which is not among its backports. "repin --backports" records it.`,
    fix: { ...repinCommand(row.name), options: ["--backports"] },
  }),

  "shipped-on-newer-line": ({ row, expected }) => ({
    code: "shipped-earlier",
    message: `${pinned(row)} on this branch, and has shipped in ${expected}, which this branch has not reached. A merge or "repin --to" brings the pin up to date.`,
    fix: repinCommand(row.name, expected),
  }),

  unstamped: ({ row, expected, lacksKeyword }) => ({
    code: "unstamped",
    message: `${pinned(row)}, but it was already there when the version became ${expected}. That release has no tag here, and was not stamped.`,
    fix: lacksKeyword
      ? `put ${quoted(row.keywords)} in the changelog's section for ${expected}, then run release-floors --apply. If it is not ready, ${row.end ? withdrawal(row) : `give the floor hold: "the reason"`}`
      : { program: "release-floors", options: ["--apply"] },
  }),

  "shipped-earlier"({ row, expected }) {
    const hint =
      row.evidence && !row.end
        ? "\nIf that release cannot run the feature, the evidence matches too early."
        : "";
    return {
      code: "shipped-earlier",
      message: `${pinned(row)}, but it already shipped in ${expected}.${hint}`,
      fix: repinCommand(row.name),
    };
  },

  "never-released"({ row, expected, changelog, hasReleases, candidates }) {
    const absent =
      changelog === undefined
        ? "no release has that tag"
        : `${changelog} lists no ${hasReleases ? "such " : ""}release`;
    const message = `${pinned(row)}, but ${absent}.`;
    if (expected === undefined) return { code: "never-released", ...askForTo(row, candidates, message) };
    return {
      code: "never-released",
      message: `${message} It first shipped in ${expected}.`,
      fix: repinCommand(row.name),
    };
  },

  "not-next-minor"({ row, expected, newest }) {
    const after = newest === undefined ? "" : ` after ${newest}`;
    const number =
      expected === NEXT
        ? ""
        : `, or ${expected}, the next minor${after}${row.end ? ", or the next major" : ""}`;
    const promise = row.end === "removed" ? ` A promise to remove it belongs in "removeBy".` : "";
    return {
      code: "not-next-minor",
      message: `${pinned(row)}, which is not released. A pending pin is "next"${number}.${promise}`,
      fix: repinCommand(row.name),
    };
  },

  "keyword-missing"({ row, proven, candidates }) {
    const message = `${pinned(row)}, but the notes of ${row.since} do not mention ${quoted(row.keywords)}.`;
    if (!proven) return { code: "keyword-missing", ...askForTo(row, candidates, message) };
    return {
      code: "keyword-missing",
      message: `${message} Git shows that the pin is right.`,
      fix: `mention it in those notes, change the floor's keyword, or replace the keyword with exempt: "the reason"`,
    };
  },
};

function pinned(row: Pin): string {
  return `${subjectOfPin(row)} is ${row.since === NEXT ? "pending" : `pinned to ${row.since}`}`;
}

function whereabouts(foundIn: string | undefined): string {
  return foundIn === undefined
    ? "This partial clone cannot be searched for it in other files"
    : `It may have been in ${foundIn} at the time`;
}

function evidenceExample({ at, keywords, name }: Pin): string {
  const example = `"evidence": { "file": "path/to/its/source", "text": ${JSON.stringify(keywords[0] ?? name)} }`;
  return syntaxOf(at.source.file) === "json" ? example : example.replace(/"(evidence|file|text)":/g, "$1:");
}

function evidenceHint(row: Pin): string {
  if (row.end === "deprecated")
    return `A deprecation that is older than its field needs notes that say "deprecated" and have the keyword.`;
  if (row.end === "removed")
    return row.evidence === undefined
      ? `If the code went before its row said so, keep the pin and name the code that showed it:\n  ${evidenceExample(row)}`
      : "If that release cannot run the feature, the evidence matches too late.";
  if (row.evidence === undefined)
    return `If the feature is older than its row, keep the pin and name the code that shows it:\n  ${evidenceExample(row)}`;
  return "If its file moved or its text was renamed, keep the pin and list the old one in the evidence too.";
}

/** Notes can only suggest a release, so the choice is left to a person. */
function askForTo(row: Pin, candidates: readonly string[], message: string): Omit<Wording, "code"> {
  const advice =
    candidates.length > 0
      ? `Releases whose notes mention it: ${listOf(candidates)}.`
      : `Name the first release that has it, or "next" if none does.`;
  return {
    message: `${message}\n${advice}`,
    fix: repinCommand(row.name, candidates.length === 1 ? candidates[0] : "VERSION"),
  };
}
