import type { Source } from "../../io/syntax/source.js";
import type { ChangelogFormat } from "./formats.js";
import { headingLines, type HeadingLine } from "./heading-lines.js";
import { readTitle, type Title } from "./title.js";

/** The text under one heading. With no versions, it belongs to no release of this package. */
export interface Section extends Pick<Title, "versions" | "status"> {
  readonly markup: string;
  readonly format: ChangelogFormat;
}

type Boundary = HeadingLine & Title;

/** The labels that mean this package. */
type PackageNames = ReadonlySet<string>;

const MARKED_UNRELEASED =
  /^\s{0,200}[*_(]*(?:(?:release date|released|date)[*_]*:?[*_]* )?(?:un-?released|not (?:yet )?released(?: yet)?|not yet|to be released|(?:in|under) development|pending|tb[ad])[*_).]*[ \t]*(?:[\r\n]|$)/i;

/** Splits a changelog at its releases. The first section is whatever comes before the first heading. */
export function readSections(
  source: Source,
  format: ChangelogFormat,
  packageNames: readonly string[],
): Section[] {
  // CRLF stays as it is: a copy of a large file would double the memory.
  const unmarked = source.text.startsWith("\uFEFF") ? source.text.slice(1) : source.text;
  const text = unmarked.includes("\r") ? unmarked.replace(/\r(?!\n)/g, "\n") : unmarked;
  const names = new Set(packageNames.flatMap(labelsFor));
  const sections: Section[] = [];
  const labelled = new Map<number, Boundary>();
  function close(boundary: Boundary | undefined, next: Boundary | undefined): void {
    const { versions = [], status = "unreleased", end = 0 } = boundary ?? {};
    const markup = text.slice(end, next?.start);
    // Sphinx projects write "Unreleased" where the date will go, and on a plain line that is a boundary too.
    const body = next?.level === undefined ? text.slice(end, next?.end) : markup;
    if (boundary?.label !== undefined && versions.length > 0) labelled.set(sections.length, boundary);
    sections.push({ versions, status: MARKED_UNRELEASED.test(body) ? "unreleased" : status, markup, format });
  }
  let open: Boundary | undefined;
  for (const boundary of boundariesOf({ ...source, text }, format, names)) {
    close(open, boundary);
    open = boundary;
  }
  close(open, undefined);
  if (labelled.size === 0) return sections;
  const unlabelled = sections.filter(({ versions }) => versions.length > 0).length - labelled.size;
  const isOwn = ownerTest([...labelled.values()], unlabelled, names);
  return sections.map((section, at) =>
    isOwn(labelled.get(at)?.label) ? section : { ...section, versions: [] },
  );
}

function* boundariesOf(source: Source, format: ChangelogFormat, names: PackageNames): Generator<Boundary> {
  let release: Boundary | undefined;
  for (const line of headingLines(source, format)) {
    const title = readTitle(line.title);
    if (title === undefined || (title.isVague && isSubheading(line, release))) continue;
    const heading = Object.assign(line, title);
    const { label, joined } = title;
    const surelyPackage =
      joined || (label !== undefined && (label === release?.label || names.has(slug(label))));
    const starts =
      line.level === undefined
        ? plainLineStartsSection(heading, source.text, surelyPackage)
        : headingStartsSection(heading, line.level > (release?.level ?? Infinity), surelyPackage);
    if (!starts) continue;
    yield heading;
    if (title.versions.length > 0 && title.status !== "unreleased") release = heading;
  }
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
  const isAnnounced =
    line.dated && line.label === undefined && /\b(?:version|release) v?\d/i.test(line.title);
  const isBold = /^(\*\*|__).*\1:?\s*$/.test(line.title);
  if (
    line.tail === "prose" ||
    (line.tail === "aside" && !isBold && !isAnnounced) ||
    /^[>|]|\]:/.test(line.title)
  )
    return false;
  if (line.dated) return true;
  if (line.short || (line.label !== undefined && !surelyPackage)) return false;
  const isSetApart =
    line.start === 0 ||
    /\n(?:[ \t]*|[=*#~-]{4,})\r?\n$/.test(text.slice(Math.max(0, line.start - 100), line.start));
  return isSetApart && /\d|unreleased/i.test(line.title) && !line.title.trimEnd().endsWith(".");
}

function labelsFor(packageName: string): string[] {
  const name = slug(packageName.toLowerCase());
  return [name, name.replace(/^@/, ""), name.replace(/^@.*\//, "")];
}

function slug(label = ""): string {
  return label.replace(/[ _]/g, "-");
}

/** Decides which labels are this package's, and which a sibling's. */
function ownerTest(
  labelled: readonly Boundary[],
  unlabelled: number,
  names: PackageNames,
): (label: string | undefined) => boolean {
  // Words before a name, as in "Apache Commons Text", say whose it is.
  const isName = (label = ""): boolean =>
    names.has(slug(label)) ||
    [...names].some((name) => name.includes("-") && label.endsWith(` ${name.replaceAll("-", " ")}`));
  const isNamed = labelled.some(({ label }) => isName(label));
  const own = isNamed ? undefined : productLabel(labelled, unlabelled, names.size > 0);
  return (label) => label === undefined || label === own || isName(label);
}

/** Where no heading has the package's name, the commonest label may be what the product is called. */
function productLabel(
  labelled: readonly Boundary[],
  unlabelled: number,
  hasName: boolean,
): string | undefined {
  const counts = new Map<string | undefined, number>();
  for (const { label, joined } of labelled)
    if (!joined || !hasName) counts.set(label, (counts.get(label) ?? 0) + 1);
  const [label, count = 0] = [...counts].sort((left, right) => right[1] - left[1])[0] ?? [];
  return count > (hasName ? unlabelled : Math.min(unlabelled, 1)) ? label : undefined;
}
