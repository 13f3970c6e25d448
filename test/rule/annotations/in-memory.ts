import { judgeAnnotations } from "../../../src/rule/annotations/judge-annotation.js";
import { Timeline } from "../../../src/rule/timeline.js";
import { SEMVER } from "../../../src/versions/semver.js";

/**
 * Releases such as "1.0.0 1.1.0". One in parentheses is on another line, and one that ends in "?" has no tag. Those in
 * `notes` are listed in a changelog.
 */
export function timeline(releases, { notes = {}, ...facts } = {}) {
  const all = releases.split(" ").map((word) => {
    const version = word.replace(/[()?]/g, "");
    const text = notes[version];
    const commit = word.endsWith("?") ? undefined : word;
    return { version, commit, notes: text && (() => text), isReached: true, isUnconfirmed: false };
  });
  return new Timeline({
    versions: SEMVER,
    all,
    inDoubt: false,
    changelog: Object.keys(notes).length > 0 ? "CHANGELOG.md" : undefined,
    drafts: [],
    branches: [],
    isAncestor: () => true,
    leadsTo: ({ commit }) => !commit?.startsWith("("),
    ...facts,
  });
}

function valueOf(text) {
  if (!/^v?\d/.test(text)) return { kind: "token", key: "token" };
  const numbers = text.split(/[.-]/, 3).map(Number);
  return { kind: "version", key: text.replace(/(\.0)+$/, ""), numbers, text, hasSuffix: text.includes("-") };
}

/** The releases in a range such as ">=1.1.0 || 1.0.1" carry it. */
function presence(range = "") {
  const parts = range.split(" || ");
  const isIn = (version) =>
    parts.some((part) =>
      part.startsWith(">=") ? SEMVER.compare(version, part.slice(2)) >= 0 : part === version,
    );
  return ({ version, commit }) => (commit === undefined ? "unreadable" : isIn(version) ? "carries" : "lacks");
}

/** An annotation on `zip`. It is `in` some releases, and its subject in `subjectIn`, which are by default the same. */
export function annotation(
  text,
  { in: range = "", subjectIn = range, said = {}, clues = {}, file = "a.js", ...statement } = {},
) {
  const subject = { kind: "declaration", name: "zip", scope: "", ...statement.subject };
  const isAdded = (statement.role ?? "added") === "added";
  return {
    role: "added",
    value: valueOf(text),
    remark: "",
    isWritable: true,
    ...statement,
    subject,
    at: { source: { file, path: file, text }, start: 0, end: text.length },
    trace: {
      annotation: presence(range),
      unchanged: presence(range),
      subject: presence(subjectIn),
      announced: isAdded ? { subject, presence: presence(subjectIn) } : undefined,
      valueIn: (release) =>
        valueOf(said[release.version] ?? (presence(range)(release) === "carries" ? text : "none")),
      clues,
    },
  };
}

/** Each verdict as its status, its problem's kind or its reason, and its exception or expected value. */
export function verdicts(releases, all, settings = {}) {
  return judgeAnnotations({ all, checksNumbers: true, hasPlaceholders: false, ...settings }, releases).map(
    ({ status, problem, reason }) =>
      [
        status,
        problem?.kind.replace("annotation-", "") ?? reason?.why,
        problem?.exception?.id ?? problem?.expected,
      ]
        .filter(Boolean)
        .join(" "),
  );
}
