import { join } from "node:path";
import type { FloorStatus } from "../rule/floors/judge-pin.js";
import type { ListedClaim } from "./claims.js";
import { remedyOf, type Command, type Remedy } from "./command.js";
import type { Finding } from "./finding.js";
import type { Notice } from "./notice.js";
import type { SinceMatch } from "../rule/first-release.js";

export interface FloorReport {
  readonly name: string;
  readonly since: string;
  /** These four are there only where the row has them. */
  readonly backports?: readonly string[];
  readonly deprecated?: string;
  readonly removed?: string;
  readonly removeBy?: string;
  /** That of `since`, unless any pin is broken. */
  readonly status: FloorStatus;
  /** The tags that decide its pins were read. */
  readonly proven: boolean;
}

export interface Change {
  readonly file: string;
  readonly line: number;
  readonly from: string;
  readonly to: string;
}

/** A change as whole lines, for a person to read. */
export interface DiffHunk {
  readonly file: string;
  readonly line: number;
  readonly before: string;
  readonly after: string;
}

/** One package of a workspace. */
export interface PackageSummary extends Pick<
  Report,
  "ok" | "newest" | "proven" | "floors" | "release" | "summary" | "sources"
> {
  readonly name: string;
  /** From the workspace's root, which is ".". */
  readonly dir: string;
}

/** What every command returns. */
export interface Report {
  readonly ok: boolean;
  readonly newest: string | null;
  /** Git decided every claim that is not held. */
  readonly proven: boolean;
  readonly floors: readonly FloorReport[];
  readonly findings: readonly Finding[];
  readonly changes: readonly Change[];
  /** What is worth knowing and is no fault, such as what could not be proven. */
  readonly notices: readonly string[];
  /** The same as values, which the reporters print. `withNotices` adds to both. */
  readonly noticeDetails: readonly Notice[];
  /** The command that writes every value that git shows, in all that was checked. */
  readonly fixAll?: Remedy | undefined;
  /** The version that was cut or previewed. */
  readonly release?: string | undefined;
  /** The notes that `preview` rendered. */
  readonly notes?: string | undefined;
  /** How many annotations were found and proven, where they were checked. */
  readonly annotations?: { readonly total: number; readonly proven: number } | undefined;
  /** What `list` found. */
  readonly claims?: readonly ListedClaim[] | undefined;
  /** What `since` found. */
  readonly matches?: readonly SinceMatch[] | undefined;
  /** Only at a workspace's root. */
  readonly packages?: readonly PackageSummary[] | undefined;
  readonly packageName?: string | undefined;
  /** Which versions, tags, changelog and version file were used, in words. */
  readonly sources?: string | undefined;
  /** The outcome, in a sentence or two. */
  readonly summary: string;
  readonly diff: readonly DiffHunk[];
  /** The project's folder, from the top of the repository. */
  readonly folder: string;
}

/** What a command has to tell. One that judges no pin, or writes nothing, leaves that part out. */
export interface ReportParts extends Pick<
  Report,
  "summary" | "folder" | "release" | "annotations" | "packageName" | "sources"
> {
  readonly findings?: readonly Finding[];
  readonly notices?: readonly Notice[];
  readonly fixAll?: Command | undefined;
  readonly judged?: Pick<Report, "newest" | "proven" | "floors">;
  readonly written?: Pick<Report, "changes" | "diff"> | undefined;
}

export function createReport({
  judged,
  written,
  findings = [],
  notices = [],
  fixAll,
  ...parts
}: ReportParts): Report {
  const { changes = [], diff = [] } = written ?? {};
  const report = {
    ok: findings.length === 0,
    newest: null,
    proven: false,
    floors: [],
    ...judged,
    findings,
    changes,
    diff,
    notices: [],
    noticeDetails: [],
    fixAll: fixAll && remedyOf(fixAll),
    ...parts,
  };
  return withNotices(report, notices);
}

export function withNotices(report: Report, added: readonly Notice[]): Report {
  const noticeDetails = [...report.noticeDetails, ...added];
  const { summary } = report;
  return {
    ...report,
    notices: noticeDetails.map(({ text }) => text),
    noticeDetails,
    summary: added.some(({ stopsCut }) => stopsCut)
      ? summary.replace("All holds", "No pin is wrong")
      : summary,
  };
}

/** The report of a command that stopped on bad input. */
export function errorReport({ message }: Error): Report {
  return { ...createReport({ summary: message, folder: "" }), ok: false };
}

/** Makes each fix work from another folder. `cwd` leads from there to the project's. */
export function seenFrom(report: Report, cwd: string | undefined): Report {
  if (cwd === undefined) return report;
  return withRemedies(report, ({ command }) =>
    remedyOf({ ...command, cwd: command.cwd === undefined ? cwd : join(cwd, command.cwd) }),
  );
}

/** For people, who paste a fix. `exec` is what their shell needs before this tool's name, such as `npx `. */
export function runBy(report: Report, exec: string): Report {
  return withRemedies(report, ({ command, fix }) => ({
    command,
    fix: command.program === "release-floors" ? exec + fix : fix,
  }));
}

/** Changes every fix that is a command. */
export function withRemedies(report: Report, change: (remedy: Remedy) => Remedy): Report {
  const findings = report.findings.map((finding) => {
    const { command, fix } = finding;
    return command === undefined ? finding : { ...finding, ...change({ command, fix }) };
  });
  return { ...report, findings, fixAll: report.fixAll && change(report.fixAll) };
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

const MOST_LISTED = 8;

export function listOf(items: readonly string[]): string {
  const more = items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : "";
  return items.slice(0, MOST_LISTED).join(", ") + more;
}
