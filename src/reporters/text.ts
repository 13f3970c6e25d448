import picocolors from "picocolors";
import type { SinceMatch } from "../rule/first-release.js";
import type { NearbyRelease } from "../rule/problem.js";
import { claimsAsText } from "./claim-pages.js";
import { printable, printableLine } from "./escape.js";
import type { Finding } from "./finding.js";
import { describeFixAll } from "./fix-all.js";
import { describeMatch } from "./matches.js";
import { foldNotices } from "./notice.js";
import type { DiffHunk, Report } from "./report.js";

export interface TextOptions {
  readonly colour?: boolean | undefined;
  /** List like notices one by one. */
  readonly verbose?: boolean | undefined;
  /** Breaks a line of prose to fit the terminal, after a margin of this width. */
  readonly wrap?: ((line: string, margin: number) => string) | undefined;
}

type Colours = ReturnType<typeof picocolors.createColors>;

const MARGIN = "  ";

const STATES: Readonly<Record<NearbyRelease["state"], string>> = {
  carries: "carries it",
  lacks: "lacks it",
  unknown: "cannot tell",
  untagged: "no tag",
};

export function formatText(report: Report, { colour = false, verbose, wrap }: TextOptions = {}): string {
  const colours = picocolors.createColors(colour);
  // An indented line is one to copy. Escaping comes last, since a break may put "::" at the start of a line.
  const prose = (text: string): string =>
    printable(wrap ? printable(text).replace(/^\S.*/gm, (line) => wrap(line, MARGIN.length)) : text);
  const fixAll = describeFixAll(report);
  const outcome = ({ ok, sources }: Pick<Report, "ok" | "sources">, text: string): string[] => [
    `${ok ? colours.green("✓") : colours.red("✗")} ${hang(prose(text))}`,
    ...(sources === undefined ? [] : [colours.dim(indent(prose(printableLine(sources)), MARGIN))]),
  ];
  const blocks = [
    report.notes ? `The coming notes:\n\n${colours.dim(indent(printable(report.notes), "  | "))}` : "",
    report.diff.map((hunk) => formatHunk(hunk, colours)).join("\n"),
    claimsAsText(report.claims ?? [], colours.bold),
    ...(report.matches ?? []).map((match) => formatMatch(match, colours)),
    ...report.findings.map((finding) => formatFinding(finding, colours, prose)),
    [
      ...foldNotices(report.noticeDetails, verbose).map(
        ({ text }) => `${colours.yellow("!")} ${hang(prose(text))}`,
      ),
      ...(report.packages ?? []).flatMap((part) =>
        outcome(part, `${part.name} (${part.dir}): ${part.summary}`),
      ),
      ...outcome(report, report.summary),
    ].join("\n"),
    fixAll ? `${colours.bold(fixAll.label)} ${colours.cyan(printableLine(fixAll.fix))}` : "",
  ];
  return `${blocks.filter((block) => block !== "").join("\n\n")}\n`;
}

function indent(text: string, margin: string): string {
  return text.replace(/^.*/gm, (line) => (margin + line).trimEnd());
}

function hang(text: string): string {
  return indent(text, MARGIN).trimStart();
}

function formatHunk({ file, line, before, after }: DiffHunk, colours: Colours): string {
  const side = (text: string, sign: string): string =>
    indent(printable(text.replaceAll("\r\n", "\n")), `  ${sign} `);
  const place = colours.bold(printableLine(`${file}:${line}`));
  return [
    place,
    ...(before === "" ? [] : [colours.red(side(before, "-"))]),
    colours.green(side(after, "+")),
  ].join("\n");
}

function formatFinding(finding: Finding, colours: Colours, prose: (text: string) => string): string {
  const { file, line, code, message, fix, excerpt, nearby } = finding;
  const shown = [
    excerpt === undefined ? [] : `${colours.dim(`${line} |`)} ${printableLine(excerpt.trim())}`,
    nearby === undefined ? [] : formatNearby(nearby, colours),
  ].flat();
  const body = [prose(message), ...shown, `${colours.bold("Fix:")} ${colours.cyan(printableLine(fix))}`];
  return `${colours.bold(printableLine(`${file}:${line}`))}  ${colours.red(code)}\n${indent(body.join("\n\n"), "  ")}`;
}

function formatMatch(match: SinceMatch, colours: Colours): string {
  const { file, line, name, nearby } = match;
  const place = file === undefined ? name : [file, line ?? []].flat().join(":");
  const body = [
    printableLine(describeMatch(match)),
    ...(nearby.length > 0 ? [formatNearby(nearby, colours)] : []),
  ];
  return `${colours.bold(printableLine(place))}\n${indent(body.join("\n\n"), "  ")}`;
}

function formatNearby(rows: readonly NearbyRelease[], colours: Colours): string {
  const width = Math.max(...rows.map(({ version }) => version.length));
  const lines = rows.flatMap(({ version, state, isPin, isExpected, afterGap, line, noun = "pin" }, at) => {
    const paint = { carries: colours.green, lacks: colours.red, unknown: colours.dim, untagged: colours.dim }[
      state
    ];
    const pointer = isPin ? `← the ${noun}` : isExpected ? "← expected" : "";
    const words = pointer === "" ? STATES[state] : STATES[state].padEnd(STATES.unknown.length + 1);
    const startsLine = line !== undefined && line !== rows[at - 1]?.line;
    const opening = startsLine ? [...(at > 0 ? [""] : []), colours.dim(`on ${line}`)] : [];
    return [
      ...opening,
      ...(afterGap ? ["  ⋮"] : []),
      `  ${printableLine(version).padEnd(width)}  ${paint(words)}${pointer}`,
    ];
  });
  return lines.join("\n");
}
