import { SEMVER } from "../../versions/semver.js";

/** What a heading's words say, apart from its place in the file. */
export interface Title {
  /** Empty for `Unreleased` and for versions that are not semver: both end a section and start none. */
  readonly versions: readonly string[];
  /** The words before the version, in lower case, when they may name a package. */
  readonly label: string | undefined;
  /** The label is joined to the version, as in `pg@8.1.0`, so it is surely a package. */
  readonly joined: boolean;
  readonly dated: boolean;
  /** What follows the version and date: nothing, an aside set off by punctuation, or running words. */
  readonly tail: "none" | "aside" | "prose";
  /** A bare `1.5`, which may as well be a number. */
  readonly short: boolean;
}

const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?:19|20)\d\d`;
const DATE = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:${YEAR}[-/.]\d\d?[-/.]\d\d?|${YEAR}-${MONTH}-\d\d?|\d\d?[-/.]\d\d?[-/.]${YEAR}|${MONTH} (?:${DAY},? )?${YEAR}|${DAY}[ -]${MONTH},?[ -]${YEAR})`;
const ANY_DATE = new RegExp(String.raw`(?:(?:released|on) )*${DATE}`, "i");
const LEADING_DATE = new RegExp(String.raw`^${DATE}[ ,:/|)–—-]+(?=.*\d\.\d)`, "i");

const MARKUP =
  /\]\([^()]*(?:\([^()]*\)[^()]*)?\)|\]\[[^[\]]*\](?! ?-? ?\d)|<[^<>]*>|[[\]*`\\]|(?<!\w)_+|_+(?!\w)|:[a-z_]+:/g;
const VERSION = String.raw`v?\.?(\d+\.[\dx](?:[\w+]|[.-](?=\w))*)`;
const FIRST_VERSION = new RegExp(String.raw`(?<=^|[ @/(:_-])${VERSION}`, "i");
const FURTHER_VERSION = new RegExp(String.raw`^ ?(?:,? ?(?:and|&amp;|&)|[,/+–-]) ?${VERSION}`, "i");
const ANNOUNCING_WORDS =
  /(?:^| )(?:(?:changes|changelog|what's new|new|release notes|notes) (?:in|for|with)|version|ver\.?|release[ds]?|tag|patch|hotfix|stable|rev\.?)[ :]*$/;
const NAMES_NO_PACKAGE =
  /\b(?:from|to|since|before|after|in|for|with|of|on|and|than|until|upgrad\w*|migrat\w*|updat\w*|bump\w*|deprecat\w*|support\w*|requir\w*|drop\w*)\b/;
const NOT_YET =
  /\b(?:un-?released|not (?:yet )?released|tb[ad]|in development|development version)\b|^\W*(?:upcoming|pending|wip|in progress)\W*$|\b(?:xx|\?\?)-/i;
const UNRELEASED =
  /^un-?released\b|\((?:un-?released|development version)\)|^(?:\S+ )?un-?released$|^(?:v? ?next|upcoming|master|main|head|dev|development|in development)(?: (?:release|version))?$/i;

const NO_RELEASE: Title = {
  versions: [],
  label: undefined,
  joined: false,
  dated: false,
  tail: "none",
  short: false,
};

/** What conventional-changelog and Keep a Changelog write. A long file has thousands, so they take a short cut. */
const USUAL_TITLE =
  /^ \[((?:(?:0|[1-9]\d{0,8})\.){2}(?:0|[1-9]\d{0,8}))\](?:\([^()]*\))? (?:- |\()\d{4}-\d\d-\d\d\)?$/;

export function readTitle(markup: string): Title | undefined {
  const usual = USUAL_TITLE.exec(markup)?.[1];
  if (usual !== undefined) return { ...NO_RELEASE, versions: [usual], dated: true };
  if (!/\d\.[\dx]|releas|next|upcoming|master|main|head|dev/i.test(markup)) return undefined;
  const whole = markup
    .replace(MARKUP, "")
    .replace(/\s+/g, " ")
    .replace(/^[^\w@\u00c0-\u1fff\u3040-\ud7af]+|[ #=]+$/g, "");
  const words = whole.replace(LEADING_DATE, "");
  const first = FIRST_VERSION.exec(words);
  if (first === null || /^un-?released\b/i.test(words))
    return UNRELEASED.test(words) ? NO_RELEASE : undefined;

  const before = words.slice(0, first.index).toLowerCase();
  const joined = /\S[@/_-]$/.test(before);
  const label = labelOf(before, joined);
  if (!joined && label !== undefined && NAMES_NO_PACKAGE.test(label.replaceAll("-", "_"))) return undefined;

  const { written, rest } = versionList(first[1] ?? "", words.slice(first.index + first[0].length));
  if (/^ ?(?:to|->|→|=>) ?v?\d/i.test(rest)) return undefined;
  const undated = rest.replace(ANY_DATE, "");
  return {
    versions: NOT_YET.test(rest) ? [] : written.flatMap((version) => SEMVER.read(version) ?? []),
    label,
    joined,
    dated: undated !== rest || words !== whole,
    tail: tailOf(undated, /^ [a-z]/i.test(rest)),
    short: before === "" && /^\d+\.\d+$/.test(first[0]),
  };
}

function labelOf(before: string, joined: boolean): string | undefined {
  const words = joined ? before.slice(0, -1) : before.replace(/[ :(,–—-]+$/, "");
  return words.replace(ANNOUNCING_WORDS, "").replace(ANNOUNCING_WORDS, "").trim() || undefined;
}

function versionList(first: string, after: string): { written: string[]; rest: string } {
  const written = [first];
  let rest = after;
  for (let more = FURTHER_VERSION.exec(rest); more !== null; more = FURTHER_VERSION.exec(rest)) {
    const version = more[1] ?? "";
    // A date may be written with dots too.
    if (/^(?:19|20)\d\d\.|\.(?:19|20)\d\d$|(?:^|\.)0\d/.test(version)) break;
    written.push(version);
    rest = rest.slice(more[0].length);
  }
  return { written, rest };
}

function tailOf(undated: string, startsWithWord: boolean): Title["tail"] {
  if (!/\w/.test(undated)) return "none";
  return startsWithWord && /^ [a-z]/i.test(undated) ? "prose" : "aside";
}
