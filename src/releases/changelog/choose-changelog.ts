import { CONFIG_FILE } from "../../io/config/read-config.js";
import { byNumbers, isDate, numbersKey, partsOf, type Parts } from "../../versions/parts.js";
import type { Changelog } from "./find-changelogs.js";

/** Of the files that list this project's releases, the one that reaches furthest. */
export function chooseChangelog(
  found: readonly Changelog[],
  tagged: readonly Parts[],
): Changelog | undefined {
  const [first] = found;
  if (first?.isCertain && first.listed.length > 0) return withoutDates(first, tagged);
  const keys = new Set(tagged.map(numbersKey));
  const lowest = tagged[0];
  // A log of commits, or a page of news, mentions versions too. Few of those are ours.
  const isOurs = ({ listed }: Changelog): boolean => {
    const checkable = listed.filter((version) => lowest !== undefined && byNumbers(version, lowest) >= 0);
    const hits = checkable.filter((version) => keys.has(numbersKey(version))).length;
    return listed.length > 0 && (hits * 3 >= checkable.length || checkable.length === 1);
  };
  const [furthest] = found
    .map((changelog) => withoutDates(changelog, tagged))
    .filter(isOurs)
    .sort((left, right) => byNumbers(right.listed.at(-1)!, left.listed.at(-1)!));
  // Before the first release, a changelog has nothing to list.
  const isNew = ({ sections }: Changelog): boolean => tagged.length === 0 && sections.length > 1;
  return furthest ?? found.find((changelog) => changelog.isCertain || isNew(changelog));
}

/** A heading such as `2024.01.15` is a release only in a project that numbers its releases by date. */
function withoutDates(changelog: Changelog, tagged: readonly Parts[]): Changelog {
  const [dates, others] = [changelog.listed.filter(isDate), changelog.listed.filter((one) => !isDate(one))];
  const isCalendar = tagged.length > 0 ? tagged.some(isDate) : others.length === 0;
  // A project's first release by date has no tag while it is being cut.
  const top = changelog.sections.find(({ versions }) => versions.length > 0)?.versions[0];
  if (isCalendar || dates.every(({ text }) => text === top)) return changelog;
  const isNoDate = (written: string): boolean =>
    [partsOf(written)].every((parts) => !parts || !isDate(parts));
  const sections = changelog.sections.map((section) => ({
    ...section,
    versions: section.versions.filter(isNoDate),
  }));
  return { ...changelog, sections, listed: others };
}

/** For a project with releases, none of which has notes. A page on how to release is not mistaken for a changelog. */
export function unreadNotice(found: readonly Changelog[]): string | undefined {
  const file = found.find(
    (one) => one.isCertain || /^change|\/change|^(?:history|news|release.?notes)/i.test(one.file),
  )?.file;
  if (file === undefined) return undefined;
  return `${file} lists none of this project's releases, so no released floor's keyword was checked.\nIn ${CONFIG_FILE}, set "changelog" to the file that does, or to false.`;
}
