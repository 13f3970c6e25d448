import type { Source } from "../../io/syntax/source.js";
import { headingLines, type HeadingLine } from "./heading-lines.js";
import { readTitle, type Title } from "./title.js";

/** The Markdown under one heading. With no versions, it belongs to no release of this package. */
export interface Section {
  readonly versions: readonly string[];
  readonly markdown: string;
}

type Boundary = HeadingLine & Title;

const MARKED_UNRELEASED = /^\s*[*_(]*un-?released[*_).]*[ \t]*(?:\n|$)/i;

/** Splits a changelog at its releases. The first section is whatever stands before the first heading. */
export function readSections(source: Source, packageName: string | undefined): Section[] {
  const text = source.text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const boundaries = boundariesOf({ ...source, text }, packageName);
  const isOwn = ownerTest(boundaries, packageName);
  const sections = boundaries.map((boundary, index): Section => {
    const next = boundaries[index + 1];
    const markdown = text.slice(boundary.end, next?.start);
    // Sphinx projects write "Unreleased" where the date will go, and on a plain line that is a boundary too.
    const body = next?.level === undefined ? text.slice(boundary.end, next?.end) : markdown;
    const released = isOwn(boundary) && !MARKED_UNRELEASED.test(body);
    return { versions: released ? boundary.versions : [], markdown };
  });
  return [{ versions: [], markdown: text.slice(0, boundaries[0]?.start) }, ...sections];
}

function boundariesOf(source: Source, packageName: string | undefined): Boundary[] {
  const boundaries: Boundary[] = [];
  let release: Boundary | undefined;
  for (const line of headingLines(source)) {
    const title = readTitle(line.title);
    if (title === undefined) continue;
    const heading = Object.assign(line, title);
    const repeatsLabel = title.label !== undefined && title.label === release?.label;
    const surelyPackage = title.joined || repeatsLabel || names(title.label, packageName);
    const starts =
      line.level === undefined
        ? plainLineStartsSection(heading, source.text, surelyPackage)
        : headingStartsSection(heading, line.level > (release?.level ?? Infinity), surelyPackage);
    if (!starts) continue;
    boundaries.push(heading);
    if (title.versions.length > 0) release = heading;
  }
  return boundaries;
}

/** Level cannot rule a release out, but under a release it tells `Node 18.0` or `2.0 migration` from one. */
function headingStartsSection(heading: Boundary, nested: boolean, surelyPackage: boolean): boolean {
  if (heading.dated) return true;
  if (heading.label !== undefined && !surelyPackage) return !nested && heading.tail !== "prose";
  return !(nested && heading.tail === "prose");
}

function plainLineStartsSection(line: Boundary, text: string, surelyPackage: boolean): boolean {
  const isBold = /^(\*\*|__).*\1:?\s*$/.test(line.title);
  if (line.tail === "prose" || (line.tail === "aside" && !isBold) || /^[>|]|\]:/.test(line.title))
    return false;
  if (line.dated) return true;
  if (line.short || (line.label !== undefined && !surelyPackage)) return false;
  const standsApart =
    line.start === 0 || /\n[ \t]*\n$/.test(text.slice(Math.max(0, line.start - 80), line.start));
  return standsApart && /\d|unreleased/i.test(line.title) && !line.title.trimEnd().endsWith(".");
}

function names(label: string | undefined, packageName: string | undefined): boolean {
  if (label === undefined || packageName === undefined) return false;
  const name = packageName.toLowerCase();
  return [name, name.replace(/^@/, ""), name.replace(/^@.*\//, "")].includes(label.replaceAll(" ", "-"));
}

/** Decides which labelled headings are this package's, and which a sibling's. */
function ownerTest(
  boundaries: readonly Boundary[],
  packageName: string | undefined,
): (heading: Boundary) => boolean {
  const releases = boundaries.filter(({ versions }) => versions.length > 0);
  const own = releases.some(({ label }) => names(label, packageName))
    ? undefined
    : productLabel(releases, packageName);
  return ({ label }) => label === undefined || label === own || names(label, packageName);
}

/** Where no heading has the package's name, the commonest label may be what the product is called. */
function productLabel(releases: readonly Boundary[], packageName: string | undefined): string | undefined {
  const counts = new Map<string | undefined, number>();
  for (const { label, joined } of releases) {
    if (!joined || packageName === undefined) counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  const unlabelled = counts.get(undefined) ?? 0;
  counts.delete(undefined);
  const [label, count = 0] = [...counts].sort((left, right) => right[1] - left[1])[0] ?? [];
  const needed = packageName === undefined ? Math.min(unlabelled, 1) : unlabelled;
  return count > needed ? label : undefined;
}
