import { groupBy } from "../collections/group-by.js";

/** As git words a revert and the revert of one, and as Conventional Commits do. */
const UNDOING = /^(?:(revert|reapply) ["“](.*)["”]|(revert)(?:\([^()]*\))?: (?:["“](.*)["”]|(.*)))$/i;

/** What notes and forges put after a subject. */
const REFERENCES = /(?: \([#!]?[\da-f]+\)| [\da-f]{7,40})*(?:, closes .*)?\s*$/;

/** A longer line is no commit's subject. */
const LONGEST_SUBJECT = 500;

interface CommitSubject {
  /** Without what notes and forges add to it or drop from it: a bullet, a type, a scope, a hash or a number. */
  readonly change: string;
  readonly undoes: boolean;
}

function readSubject(line: string): CommitSubject {
  const bare = line.replace(/^[\s*+-]+/, "").replace(REFERENCES, "");
  const [, verb, quoted, type, ...described] = UNDOING.exec(bare) ?? [];
  if ((verb ?? type) === undefined)
    return { change: bare.replace(/^(?:[\w/-]+(?:\([^()]*\))?!?: )+/, "").toLowerCase(), undoes: false };
  const { change, undoes } = readSubject(quoted ?? described.find(Boolean) ?? "");
  return { change, undoes: verb?.toLowerCase() === "reapply" ? undoes : !undoes };
}

function changeOf(line: string): CommitSubject | undefined {
  return line.length > LONGEST_SUBJECT ? undefined : readSubject(line);
}

/** The changes that some subjects make and then revert for good. */
function cancelledChanges(lines: readonly string[]): Set<string | undefined> {
  const byChange = groupBy(
    lines.map(changeOf).flatMap((subject) => (subject ? [[subject.change, subject.undoes] as const] : [])),
  );
  const cancelled = [...byChange].filter(([, undoings]) => {
    const done = undoings.filter((undoes) => !undoes).length;
    return done > 0 && undoings.length >= 2 * done;
  });
  return new Set(cancelled.map(([change]) => change));
}

/** For each subject, whether it is a change that another of them reverts for good, or that revert. */
export function cancelledAmong(subjects: readonly string[]): boolean[] {
  const cancelled = cancelledChanges(subjects);
  return subjects.map((subject) => cancelled.has(changeOf(subject)?.change));
}

/**
 * Notes without the lines of a change that was reverted, as they themselves or the commits' `subjects` show. Some
 * tools list both commits, and others list the first alone when the revert does not name its hash.
 */
export function withoutReverted(notes: string, subjects: readonly string[] = []): string {
  const lines = notes.split("\n");
  const cancelled = new Set([
    ...cancelledChanges(subjects),
    ...(/revert/i.test(notes) ? cancelledChanges(lines) : []),
  ]);
  return cancelled.size === 0
    ? notes
    : lines.map((line) => (cancelled.has(changeOf(line)?.change) ? "" : line)).join("\n");
}
