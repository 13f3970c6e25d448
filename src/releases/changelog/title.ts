/** What a heading's words say, apart from its place in the file. */
export interface Title {
  /** As written. Empty for `Unreleased` and for `1.x`: both end a section and start none. */
  readonly versions: readonly string[];
  /** The heading says that its version is still to come, or is a range, which does not say. */
  readonly status: "released" | "unreleased" | "unsaid";
  /** A word such as `Development`, which heads either the coming release or one kind of change. */
  readonly isVague: boolean;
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
const VERSION = String.raw`v?\.?((?:\d!)?\d+\.(?:[\dx]|v[\da-f_]{6})(?:[\w+]|[.-](?=\w))*)`;
const FIRST_VERSION = new RegExp(String.raw`(?<=^|[ @/(:_-])${VERSION}`, "i");
const FURTHER_VERSION = new RegExp(String.raw`^ ?(?:,? ?(?:and|&amp;|&)|[,/+–-]) ?${VERSION}`, "i");
const ANNOUNCING_WORDS =
  /(?:^| )(?:(?:(?:noteworthy |major |notable |overview of )?changes|changelog|news|what's new|new|release notes|notes) (?:in|for|with)|version|ver\.?|release[ds]?|tag|patch|hotfix|stable|rev\.?)[ :]*$/;
const NAMES_NO_PACKAGE =
  /\b(?:from|to|since|before|after|in|for|with|of|on|and|than|until|upgrad\w*|migrat\w*|updat\w*|bump\w*|deprecat\w*|support\w*|requir\w*|drop\w*)\b/;
const NOT_YET =
  /\b(?:un-?released|not (?:yet )?released|to be released|tb[ad]|(?:in|under) development|development version|(?:20|xx|yy)?xx|yyyy|\d{4}-(?:00-\d\d|\d\d-00))\b|\?\?[-/. ]|^\W*\?\?/i;
const ONLY_NOT_YET =
  /(?:^|[(,/–—-])\W*(?:upcoming|pending|planned|draft|next|future|dev|development|wip|(?:work )?in progress)(?: (?:release|version))?\W*$/i;
const UNRELEASED = /^un-?released\b|\((?:un-?released|development version)\)|^(?:\S+ )?un-?released$/i;
const VAGUE =
  /^(?:v? ?next|upcoming|master|main|head|dev|development|in development)(?: (?:release|version))?$/i;
const ANNOUNCES_COMING =
  /^(?:un-?released|upcoming|pending|next|in development)\b(?: (?:release|version|changes))?[ :–—-]*(?=\(?v?\d)/i;
/** `Changes from 3.6 to 3.7`, and OpenSSL's `Changes between 3.1 and 3.2`. */
const RANGE_START =
  /^(?:major |overview of )?changes (?:in \S+ )?(?:from|between) (?:\S+ )?v?\d[\w.-]* (?:to|and) (?:[a-z]+ )?(?=v?\d)/i;
const TRAILING_NOUN = /(?<=\d\.\d[\w.-]*) (?:release notes|change ?log)$/i;
const SPACED_STAGE = /(?<=\d\.\d+) (alpha|beta|rc) ?(\d+)\b(?![./-]\d)/i;

const NO_RELEASE: Title = {
  versions: [],
  status: "unreleased",
  isVague: false,
  label: undefined,
  joined: false,
  dated: false,
  tail: "none",
  short: false,
};

/** What conventional-changelog and Keep a Changelog write. A long file has thousands, so they take a short cut. */
const USUAL_TITLE =
  /^ \[((?:(?:0|[1-9]\d{0,8})\.){2}(?:0|[1-9]\d{0,8}))\](?:\([^()]*\))? (?:- |\()\d{4}(?:-(?!00)\d\d){2}\)?$/;

export function readTitle(markup: string): Title | undefined {
  const usual = USUAL_TITLE.exec(markup)?.[1];
  if (usual !== undefined) return { ...NO_RELEASE, versions: [usual], status: "released", dated: true };
  if (!/\d\.[\dxv]|releas|next|upcoming|master|main|head|dev/i.test(markup)) return undefined;
  const whole = markup
    .replace(MARKUP, "")
    .replace(/\s+/g, " ")
    .replace(/^[^\w@\u00c0-\u1fff\u3040-\ud7af]+|[ #=]+$/g, "");
  const afterDate = whole.replace(LEADING_DATE, "");
  const words = afterDate
    .replace(ANNOUNCES_COMING, "")
    .replace(RANGE_START, "version ")
    .replace(SPACED_STAGE, "-$1$2")
    .replace(TRAILING_NOUN, "");
  const first = FIRST_VERSION.exec(words);
  if (first === null && VAGUE.test(words)) return { ...NO_RELEASE, isVague: true };
  if (first === null || /^un-?released\b/i.test(words))
    return UNRELEASED.test(words) ? NO_RELEASE : undefined;

  const before = words.slice(0, first.index).toLowerCase();
  const joined = /\S[@/_-]$/.test(before);
  const label = labelOf(before, joined);
  if (!joined && label !== undefined && NAMES_NO_PACKAGE.test(label.replaceAll("-", "_"))) return undefined;

  const { written, rest } = versionList(first[1] ?? "", words.slice(first.index + first[0].length));
  if (/^ ?(?:to|->|→|=>) ?v?\d/i.test(rest)) return undefined;
  const undated = rest.replace(ANY_DATE, "");
  const dated = undated !== rest || afterDate !== whole;
  const isComing = NOT_YET.test(rest) || ONLY_NOT_YET.test(undated) || ANNOUNCES_COMING.test(afterDate);
  return {
    versions: written.filter((version) => !/\.x\b/i.test(version)),
    status: isComing ? "unreleased" : RANGE_START.test(afterDate) && !dated ? "unsaid" : "released",
    isVague: false,
    label,
    joined,
    dated,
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
