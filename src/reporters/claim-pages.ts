import { groupBy } from "../collections/group-by.js";
import { NEXT } from "../versions/versioning.js";
import type { ListedClaim } from "./claims.js";
import { printableLine } from "./escape.js";

const FLOOR_HEADER = ["Floor", "Since", "State", "Keyword", "Backports", "End"];

/** Each group keeps the order of the claims, which is that of their releases. */
function sections(claims: readonly ListedClaim[]): { title: string; claims: ListedClaim[] }[] {
  const titleOf = (claim: ListedClaim): string =>
    [claim.package ?? [], claim.version === NEXT ? "Unreleased" : claim.version].flat().join(" ");
  return [...groupBy(claims.map((claim) => [titleOf(claim), claim]))].map(([title, same]) => ({
    title,
    claims: same,
  }));
}

/** `quote` marks the words that users wrote. */
function floorRows(claims: readonly ListedClaim[], quote: (text: string) => string): string[][] {
  return claims.flatMap(({ name, version, row, package: owner }) => {
    if (row === undefined) return [];
    const { state, keywords, backports, deprecated, removed, removeBy } = row;
    const end = [
      deprecated && `deprecated in ${deprecated}`,
      removed ? `removed in ${removed}` : removeBy && `to go by ${removeBy}`,
    ];
    const fullName = quote([owner ?? [], name].flat().join(" "));
    return [
      [
        fullName,
        version,
        state,
        keywords.map(quote).join(", "),
        backports.join(", "),
        end.filter(Boolean).join(", "),
      ],
    ];
  });
}

function aligned(rows: readonly (readonly string[])[], margin: string): string {
  const widths = (rows[0] ?? []).map((_cell, at) =>
    rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
  );
  return rows
    .map((row) => (margin + row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ")).trimEnd())
    .join("\n");
}

export function claimsAsText(claims: readonly ListedClaim[], bold: (text: string) => string): string {
  const floors = floorRows(claims, printableLine);
  const blocks = sections(claims).map(({ title, claims: same }) => {
    const rows = same.map(({ role, kind, name, status, file, line }) =>
      [role, status, `${kind === "floor" ? "floor " : ""}${name}  ${file}:${line}`].map(printableLine),
    );
    return `${bold(printableLine(title))}\n${aligned(rows, "  ")}`;
  });
  return [...(floors.length > 0 ? [aligned([FLOOR_HEADER, ...floors], "")] : []), ...blocks].join("\n\n");
}

/** Nothing in a code span is markup, once its fence is longer than any run of backticks in it. */
function codeSpan(text: string): string {
  const plain = printableLine(text);
  const fence = "`".repeat(
    (plain.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1,
  );
  return /^[` ]|[` ]$/.test(plain) ? `${fence} ${plain} ${fence}` : fence + plain + fence;
}

/** A page to commit. It has no line numbers, counts or dates, so it changes only when a claim does. */
export function claimsAsMarkdown(claims: readonly ListedClaim[]): string {
  const floors = floorRows(claims, (text) => codeSpan(text).replaceAll("|", "\\|"));
  const table = [FLOOR_HEADER, FLOOR_HEADER.map(() => "---"), ...floors].map(
    (row) => `| ${row.join(" | ")} |`,
  );
  const releases = sections(claims).flatMap(({ title, claims: same }) => {
    const items = same.map(({ role, kind, name, file, status }) => {
      const what =
        kind === "floor" ? `the floor ${codeSpan(name)}` : `${codeSpan(name)} in ${codeSpan(file)}`;
      return `- ${role.replace(/^./, (letter) => letter.toUpperCase())} ${what}${status === "wrong" ? " (git contradicts this)" : ""}`;
    });
    return [
      `## ${/^[a-z\d. -]+$/i.test(title) ? title : codeSpan(title)}`,
      [...new Set(items)].sort().join("\n"),
    ];
  });
  return `${["# What is new in each version", ...(floors.length > 0 ? ["## Floors", table.join("\n")] : []), ...releases].join("\n\n")}\n`;
}
