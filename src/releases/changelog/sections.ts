import type { Source } from "../../io/syntax/source.js";
import type { Format } from "./formats.js";
import { headingLines, type HeadingLine } from "./heading-lines.js";
import { readTitle, type Title } from "./title.js";

/** The text under one heading. With no versions, it belongs to no release of this package. */
export interface Section extends Pick<Title, "versions" | "status"> {
  readonly markup: string;
  readonly format: Format;
}

type Boundary = HeadingLine & Title;

/** The labels that mean this package. */
type Names = ReadonlySet<string>;

const MARKED_UNRELEASED =
  /^\s{0,200}[*_(]*(?:(?:release date|released|date)[*_]*:?[*_]* )?(?:un-?released|not (?:yet )?released(?: yet)?|to be released|(?:in|under) development|pending|tb[ad])[*_).]*[ \t]*(?:[\r\n]|$)/i;

/** Splits a changelog at its releases. The first section is whatever comes before the first heading. */
export function readSections(source: Source, format: Format, packageNames: readonly string[]): Section[] {
  // Line ends stay as they are: a copy of a large file would double the memory.
  const text = source.text.startsWith("\uFEFF") ? source.text.slice(1) : source.text;
  const names = new Set(packageNames.flatMap(labelsFor));
  const boundaries = boundariesOf({ ...source, text }, format, names);
  const isOwn = ownerTest(boundaries, names);
  const sections = boundaries.map((boundary, index): Section => {
    const next = boundaries[index + 1];
    const markup = text.slice(boundary.end, next?.start);
    // Sphinx projects write "Unreleased" where the date will go, and on a plain line that is a boundary too.
    const body = next?.level === undefined ? text.slice(boundary.end, next?.end) : markup;
    const status = MARKED_UNRELEASED.test(body) ? "unreleased" : boundary.status;
    return { versions: isOwn(boundary) ? boundary.versions : [], status, markup, format };
  });
  return [
    { versions: [], status: "unreleased", markup: text.slice(0, boundaries[0]?.start), format },
    ...sections,
  ];
}

function boundariesOf(source: Source, format: Format, names: Names): Boundary[] {
  const boundaries: Boundary[] = [];
  let release: Boundary | undefined;
  for (const line of headingLines(source, format)) {
    const title = readTitle(line.title);
    if (title === undefined) continue;
    if (title.isVague && isSubheading(line, release)) continue;
    const heading = Object.assign(line, title);
    const repeatsLabel = title.label !== undefined && title.label === release?.label;
    const surelyPackage = title.joined || repeatsLabel || names.has(slug(title.label));
    const starts =
      line.level === undefined
        ? plainLineStartsSection(heading, source.text, surelyPackage)
        : headingStartsSection(heading, line.level > (release?.level ?? Infinity), surelyPackage);
    if (!starts) continue;
    boundaries.push(heading);
    if (title.versions.length > 0 && title.status !== "unreleased") release = heading;
  }
  return boundaries;
}

/** conventional-changelog gives a patch release and its kinds of change the same level, the third. */
function isSubheading({ level = Infinity }: HeadingLine, release: HeadingLine | undefined): boolean {
  return release !== undefined && (level > (release.level ?? 0) || (level === release.level && level >= 3));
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
    line.start === 0 ||
    /(?:\n|\r(?!\n))(?:[ \t]*|[=*#~-]{4,})(?:\r\n?|\n)$/.test(
      text.slice(Math.max(0, line.start - 100), line.start),
    );
  return standsApart && /\d|unreleased/i.test(line.title) && !line.title.trimEnd().endsWith(".");
}

function labelsFor(packageName: string): string[] {
  const name = slug(packageName.toLowerCase());
  return [name, name.replace(/^@/, ""), name.replace(/^@.*\//, "")];
}

function slug(label = ""): string {
  return label.replace(/[ _]/g, "-");
}

/** Decides which labelled headings are this package's, and which a sibling's. */
function ownerTest(boundaries: readonly Boundary[], names: Names): (heading: Boundary) => boolean {
  const releases = boundaries.filter(({ versions }) => versions.length > 0);
  const own = releases.some(({ label }) => names.has(slug(label)))
    ? undefined
    : productLabel(releases, names.size > 0);
  return ({ label }) => label === undefined || label === own || names.has(slug(label));
}

/** Where no heading has the package's name, the commonest label may be what the product is called. */
function productLabel(releases: readonly Boundary[], hasName: boolean): string | undefined {
  const counts = new Map<string | undefined, number>();
  for (const { label, joined } of releases) {
    if (!joined || !hasName) counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  const unlabelled = counts.get(undefined) ?? 0;
  counts.delete(undefined);
  const [label, count = 0] = [...counts].sort((left, right) => right[1] - left[1])[0] ?? [];
  const needed = hasName ? unlabelled : Math.min(unlabelled, 1);
  return count > needed ? label : undefined;
}
