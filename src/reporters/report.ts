import { join } from "node:path";
import type { FloorStatus } from "../rule/floors/judge-pin.js";
import type { ListedClaim } from "./claims.js";
import { commandLine } from "./command.js";
import type { Finding } from "./finding.js";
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

/** A notice about one line. */
export interface PlacedNotice {
  readonly file: string;
  readonly line: number;
  /** As it is in `notices`. */
  readonly text: string;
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
  /** Those of them that are about one line. */
  readonly placedNotices: readonly PlacedNotice[];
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
  readonly notices?: readonly (string | PlacedNotice)[];
  readonly judged?: Pick<Report, "newest" | "proven" | "floors">;
  readonly written?: Pick<Report, "changes" | "diff"> | undefined;
}

/** In a notice, it means that a green report may not say that all holds. */
export const STOPS_CUT = "a cut would be refused";

export function createReport({
  judged,
  written,
  findings = [],
  notices = [],
  ...parts
}: ReportParts): Report {
  const { changes = [], diff = [] } = written ?? {};
  const texts = notices.map((notice) => (typeof notice === "string" ? notice : notice.text));
  const stopsCut = texts.some((text) => text.includes(STOPS_CUT));
  return {
    ok: findings.length === 0,
    newest: null,
    proven: false,
    floors: [],
    ...judged,
    findings,
    changes,
    diff,
    notices: texts,
    placedNotices: notices.filter((notice) => typeof notice !== "string"),
    ...parts,
    summary: stopsCut ? parts.summary.replace("All holds", "No pin is wrong") : parts.summary,
  };
}

/** The report of a command that stopped on bad input. */
export function errorReport({ message }: Error): Report {
  return { ...createReport({ summary: message, folder: "" }), ok: false };
}

/** Makes each fix work from another folder. `cwd` leads from there to the project's. */
export function seenFrom(report: Report, cwd: string | undefined): Report {
  if (cwd === undefined) return report;
  const findings = report.findings.map((finding): Finding => {
    if (finding.command === undefined) return finding;
    const inner = finding.command.cwd;
    const command = { ...finding.command, cwd: inner === undefined ? cwd : join(cwd, inner) };
    return { ...finding, command, fix: commandLine(command) };
  });
  return { ...report, findings };
}

/** For people, who paste a fix. `exec` is what their shell needs before this tool's name, such as `npx `. */
export function runBy(report: Report, exec: string): Report {
  const findings = report.findings.map((finding) =>
    finding.command?.program === "release-floors" ? { ...finding, fix: exec + finding.fix } : finding,
  );
  return { ...report, findings };
}

/** Each notice, with its place where it has one. */
export function noticesOf({
  notices,
  placedNotices,
}: Report): (Partial<PlacedNotice> & { readonly text: string })[] {
  const byText = new Map(placedNotices.map((notice) => [notice.text, notice]));
  return notices.map((text) => byText.get(text) ?? { text });
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

const MOST_LISTED = 8;

export function listOf(items: readonly string[]): string {
  const more = items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : "";
  return items.slice(0, MOST_LISTED).join(", ") + more;
}
