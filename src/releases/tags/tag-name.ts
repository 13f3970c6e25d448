import { partsOf, type Parts } from "../../versions/parts.js";

/** A tag's name, taken apart. */
export interface TagName {
  readonly name: string;
  /** The name with `{version}` in the version's place. */
  readonly form: string;
  readonly version: Parts;
}

/** Words that announce a release and name no package. */
const GENERIC_WORD = String.raw`(?:releases?|rel|versions?|ver|tags?|stable|r|v)`;
const GENERIC_PREFIX = new RegExp(String.raw`^(?:${GENERIC_WORD}[-_/.]?)*(?=\d+(?:[._]\d|$))`, "i");
const GENERIC_STEM = new RegExp(`^(?:${GENERIC_WORD}|parent)$`);

/** Where a version starts, in the order in which they are tried. A prefix may contain digits, as `log4j-` does. */
const VERSION_STARTS = [
  /(?<!\d)\d+\.(?:\d|v[\da-f_]{6})/,
  /(?<=^|[-_/@]v?)\d+[_-]\d/i,
  /(?<!\d)\d+_\d/,
  /(?<=[-_/@]v?)\d+(?:[-_.]?(?:rc|alpha|beta)[-_.]?\d*)?$/i,
];

/** Nearly every tag, which needs none of the patterns above. */
const USUAL_NAME = /^(\D*)(\d+\.\d+\.\d+)$/;

export function parseTagName(name: string): TagName | undefined {
  const usual = USUAL_NAME.exec(name);
  if (usual !== null) {
    const version = partsOf(usual[2] ?? "");
    return version && { name, form: `${usual[1]}{version}`, version };
  }
  let start = GENERIC_PREFIX.exec(name)?.[0].length;
  for (const pattern of VERSION_STARTS) start ??= pattern.exec(name)?.index;
  if (start === undefined && /^v\d/.test(name)) start = 1;
  return start === undefined ? undefined : tagInForm(name, `${name.slice(0, start)}{version}`);
}

export function tagInForm(name: string, form: string): TagName | undefined {
  const [prefix = "", suffix = ""] = form.split("{version}");
  if (!name.startsWith(prefix) || !name.endsWith(suffix)) return undefined;
  const written = name.slice(prefix.length, name.length - suffix.length);
  const version = /^\d/.test(written) ? partsOf(withDots(written)) : undefined;
  return version && { name, form, version };
}

/** CVS allowed no dots in a tag, and many projects kept `2_6_0` or `2-6-0`. */
function withDots(written: string): string {
  if (written.includes(".") || /^\d{4}-\d\d-\d\d/.test(written)) return written;
  return written.replace(/^\d+(?:-\d+)+/, (numbers) => numbers.replaceAll("-", ".")).replaceAll("_", ".");
}

/**
 * What a tag's form or a package's name calls the package, in one spelling: `acme` for `rel/Acme_v{version}` and for
 * `acme-parent`. Empty for `v{version}`.
 */
export function stemOf(formOrName: string): string {
  const name = formOrName
    .toLowerCase()
    .replaceAll("_", "-")
    .replace(/(?:(?:^|[-/@.])[vr])?[-/@.]{0,3}\{version\}$/, "");
  // In npm's form, the whole prefix is the name.
  if (formOrName.includes("@")) return name;
  return name.replace(/^(?:releases?|rel|tags)\/(?=.)/, "").replace(/-parent$/, "");
}

/** Whether a stem is only a word such as `release`, which names no package unless one is really called so. */
export function isGenericStem(stem: string): boolean {
  return stem === "" || GENERIC_STEM.test(stem);
}
