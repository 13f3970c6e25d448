import { oncePer } from "../../collections/once-per.js";
import type { Repository } from "../../io/git/repository.js";
import { byNumbers, isDate, numbersKey } from "../../versions/parts.js";
import { parseTagName, stemOf, tagInForm, type TagName } from "./tag-name.js";

export interface Tag extends TagName {
  readonly commit: string;
}

/** The tags that call a package by the same name, whatever their form. */
export interface Series {
  /** Empty for plain tags such as `v1.2.3`. */
  readonly stem: string;
  /** In ascending order of their numbers. */
  readonly tags: readonly Tag[];
}

/** Every tag that has a version in its name, by stem. Built once for all the packages of a workspace. */
export const tagIndex = oncePer((repository: Repository): ReadonlyMap<string, Series> => {
  const stems = new Map<string, string>();
  const byStem = new Map<string, Tag[]>();
  for (const [name, commit] of repository.tags) {
    const tag = parseTagName(name);
    if (tag === undefined) continue;
    const stem = stems.get(tag.form) ?? stemOf(tag.form);
    stems.set(tag.form, stem);
    const tagged = { name, form: tag.form, version: tag.version, commit };
    if (!byStem.get(stem)?.push(tagged)) byStem.set(stem, [tagged]);
  }
  const series = [...byStem].map(([stem, tags]) => ({ stem, tags: candidates(tags) }));
  return new Map(series.filter(({ tags }) => tags.length > 0).map((one) => [one.stem, one]));
});

/** The tags that have one of the config's forms. */
export function tagsInForms(repository: Repository, forms: readonly string[]): Tag[] {
  const prefixes = forms.map((form) => form.slice(0, form.indexOf("{")));
  const tags: Tag[] = [];
  for (const [name, commit] of repository.tags) {
    const tag = prefixes.some((prefix) => name.startsWith(prefix)) ? inAnyForm(name, forms) : undefined;
    if (tag !== undefined) tags.push({ ...tag, commit });
  }
  return candidates(tags);
}

/** The longest form wins, so that `v{version}-jre` beside `v{version}` takes its suffix off. */
export function inAnyForm(name: string, forms: readonly string[]): TagName | undefined {
  return forms
    .flatMap((form) => tagInForm(name, form) ?? [])
    .sort((a, b) => b.form.length - a.form.length)[0];
}

export function ascendingTags(tags: readonly Tag[]): Tag[] {
  return tags.toSorted((left, right) => byNumbers(left.version, right.version));
}

/** Leaves out snapshots (`0.0.0-…`), dated bookmarks, and tags that move on with each release (`v1`, `v1.5`, `1.x`). */
function candidates(tags: readonly Tag[]): Tag[] {
  if (tags.every(({ version }) => version.numbers.length > 2 && version.qualifier === ""))
    return ascendingTags(tags);
  const longerAt = new Set<string>();
  const explicit = new Set<string>();
  for (const { version, commit } of tags) {
    const { numbers, qualifier } = version;
    if (qualifier !== "" || numbers.length < 2) continue;
    longerAt.add(`${commit} ${numbers[0]}`);
    if (numbers.length > 2) longerAt.add(`${commit} ${numbers[0]}.${numbers[1]}`);
    if (numbers.length > 2 && numbers[2] === "0") explicit.add(numbersKey(version));
  }
  const isLone = ({ version }: Tag): boolean =>
    version.numbers.length === 1 && !version.qualifier.startsWith(".v");
  const countsInOnes = tags.filter(isLone).length * 3 > tags.length;
  const countsInDates = tags.filter(({ version }) => isDate(version)).length * 2 > tags.length;
  const kept = tags.filter((tag) => {
    const { numbers, rank, qualifier, text } = tag.version;
    if ((rank.length === 0 && qualifier !== "") || /^\.x\b/i.test(qualifier)) return false;
    if (isLone(tag) && !countsInOnes) return false;
    if (!countsInDates && /^\d{4}-\d\d-/.test(text)) return false;
    const isShort = numbers.length < 3 && qualifier === "";
    return !(isShort && (longerAt.has(`${tag.commit} ${text}`) || explicit.has(numbersKey(tag.version))));
  });
  return ascendingTags(kept);
}
