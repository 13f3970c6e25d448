import type { Passage } from "./passage.js";

/** A version in a phrase, with the name that stands beside it. */
export interface Mention {
  readonly written: string;
  readonly name: string | undefined;
  /** Where it starts: in `after`, or counted back from the end of `before` if negative. */
  readonly offset: number;
}

const pattern = (strings: TemplateStringsArray, ...parts: string[]): RegExp =>
  new RegExp(String.raw(strings, ...parts), "di");

const NUMBER = String.raw`(?<written>v?\d+(?:\.\d+){0,3}(?:\.[x*])?)(?:[-.]?(?:alpha|beta|rc|a|b|dev)[.\d]*)?(?![\w%-]|\.\d)`;
const NOUN = String.raw`(?:(?:major|minor)\s+)?(?:version|release|ver\.?)`;
const WORD = String.raw`[\x60*'"]*(?!(?:version|release|major|minor|v)\s)[a-z@][\w./@-]*[\x60*'"]*`;
/** `2.0`, `version 2`, `Acme v2`, `acme/acme:2.0` or `the next major release (2.0)`. */
const VERSION = String.raw`(?:the\s+)?(?:(?:next|upcoming)\s+(?:major|${NOUN})[\s,(]+)?(?:(?<name>${WORD}(?:\s+${WORD}){0,2}?)(?:\s+|[:@]|==|-(?=\d+\.\d)))??(?:(?<noun>${NOUN})\s+)?[\x60*'"]*${NUMBER}`;
const THIS = String.raw`(?:\s+(?:this|me|it|these|them))?`;

const FUTURE =
  /(?:\b(?:will|shall|should|must|to)|'ll)\s+(?:(?:\w+ly|also|then|all)\s+)?(?:be|get)\s+(?:\w+ly\s+|\w+ed\b.{0,60}?\sand\s+(?:then\s+)?)?$/i;
const ACTIVE_FUTURE = /\b(?:we\s+will|we'll|we\s+(?:plan|intend)\s+to)\s+$/i;
const FOR_REMOVAL = /\b(?:for|pending|scheduled|planned)\s+$/i;
const TODO = /\b(?:TODO|FIXME|XXX)\b|@todo\b|\btodo[:(]/i;

const WHEN = pattern`^(?:\s+(?:completely|entirely|altogether|permanently|fully))?(?:\s+from\s+(?:(?:the|this|our)(?:\s+[^\s\d]+){1,3}?|(?<from>${WORD})))??\s+(?:in|with|by|for|at|on|before|from|as\s+of|starting\s+(?:with|in|from))\s+${VERSION}`;
/** The thing to remove. "Added in 1.2" and "a bug in 1.2" date something else. */
const OBJECT = String.raw`(?:\s+(?!(?:that|which|was|were|is|are|as|since|because|bugs?|issues?|in|from)\b):?[^\s,:]+){0,8}?(?<!ed)`;
const TASK_WHEN = [
  pattern`^${THIS}\s+(?:in|with|by|for|at|on|before)\s+${VERSION}`,
  pattern`^${OBJECT}\s+(?:in|before|(?:on|with)(?=\s+(?:\w+\s+)?v\d))\s+${VERSION}`,
  pattern`^\s+${NUMBER}(?=\)|\s*$)`,
];
const ORDER_WHEN = pattern`^(?:\s+(?:me|this(?:\s+\w+)?))?\s+in\s+${VERSION}`;
const DATED_TASK = pattern`\b(?:TODO|FIXME|XXX)[\s:,([-]+(?:(?:in|for)\s+)?${VERSION}[\s:,)\]-]+$`;
const DATE_FIRST = pattern`\bin\s+${VERSION},?\s+this(?:\s+\w+)?\s+will\s+be\s+$`;

const HEDGE =
  /\b(?:may|might|could|can|would|perhaps|maybe|probably|possibly|likely|potentially|hopefully|consider|tentatively|eventually|earliest)\b/i;
const CONDITION = /\b(?:if|once|when|unless|until|after|as\s+soon\s+as)\b|\?/i;
const OPENING_CONDITION = /^\W*(?:(?:todo|fixme|xxx|note)\S*\s+)?(?:if|once|when|unless|after)\b/i;
const DENIAL = /(?:\b(?:not|never|was|were|had|originally)|n't)\s+(?:\w+\s+){0,2}(?:to\s+be\s+)?$/i;
/** "A warning for features that will be removed in 9" promises nothing of the warning. */
const ABOUT_OTHERS = /\w[^s]s\s+that\s+(?:will|are\s+to)\s+be\s+$/i;
/** What follows a number that is a lower bound, one of several, or no version. */
const OPEN_END =
  /^[\x60*'"]*(?:\+|[\s,(]*(?:release\s+)?(?:or\b|and\s+(?:later|above|up|beyond|newer)|onwards?|\/\s*v?\d|(?:milli)?sec|ms\b|minutes?|hours?|days?|weeks?|months?|years?|(?:major\s+|minor\s+)?(?:releases|versions)))/i;
const OF_PRODUCT = /^\s+(?:release\s+)?of\s+(?!(?:the|this|our)\s)([a-z@][\w./@-]*)/i;
const EARLIER_VERSION =
  /\b(?!(?:in|since|of|from|with|to|as|and|on|at|by|for|before|version|release|deprecated)\s)([a-z][\w.-]*)\s+(?:[<>=]+\s*)?v?(\d+)\.\d/gi;

/** The version in which a sentence says that something will go. `verb` is the word that the passage is around. */
export function promiseIn(verb: string, passage: Passage): Mention | undefined {
  const { before, after } = passage;
  const [match, isBefore] = datePhrase(verb.toLowerCase(), passage) ?? [];
  const { written, noun, name = match?.groups?.from } = match?.groups ?? {};
  const [start] = match?.indices?.groups?.written ?? [];
  if (match === undefined || written === undefined || start === undefined) return undefined;
  // A lone number may count anything.
  if (/^\d+$/.test(written) && noun === undefined && name === undefined) return undefined;

  const rest = isBefore ? after : after.slice(match[0].length);
  if (isHedged(before, isBefore ? "" : match[0], rest) || (!isBefore && OPEN_END.test(rest)))
    return undefined;
  return {
    written,
    name: name ?? OF_PRODUCT.exec(rest)?.[1] ?? inheritedName(before, written),
    offset: isBefore ? start - before.length : start,
  };
}

/** Only the promise's own clause counts: "use b if you can" takes nothing back. */
function isHedged(before: string, phrase: string, rest: string): boolean {
  const lead = before.split(/,\s|\sand\s/).at(-1) ?? "";
  const tail =
    phrase + (rest.split(/,\s(?!if|once|when|unless|after|at\s+the)|\s(?:use|and|so|-+)\s|["']/i)[0] ?? "");
  return (
    HEDGE.test(`${lead} ${tail}`) ||
    CONDITION.test(tail) ||
    OPENING_CONDITION.test(before) ||
    DENIAL.test(before) ||
    ABOUT_OTHERS.test(before)
  );
}

function datePhrase(
  verb: string,
  { before, after }: Passage,
): [match: RegExpExecArray, isBefore: boolean] | undefined {
  const following = (...patterns: RegExp[]): [RegExpExecArray, boolean] | undefined => {
    const match = patterns.map((one) => one.exec(after)).find(Boolean);
    return match ? [match, false] : undefined;
  };
  const preceding = (one: RegExp): [RegExpExecArray, boolean] | undefined => {
    const match = one.exec(before);
    return match ? [match, true] : undefined;
  };
  if (verb === "removal") return FOR_REMOVAL.test(before) ? following(WHEN) : undefined;
  if (verb === "away") return /\b(?:will|to)\s+go\s+$/i.test(before) ? following(WHEN) : undefined;
  if (verb.endsWith("ed"))
    return FUTURE.test(before) ? (following(WHEN) ?? preceding(DATE_FIRST)) : undefined;
  if (TODO.test(before)) return following(...TASK_WHEN) ?? preceding(DATED_TASK);
  if (ACTIVE_FUTURE.test(before)) return following(...TASK_WHEN);
  return /^\W*$/.test(before) ? following(ORDER_WHEN) : undefined;
}

/** "Deprecated in Python 3.10, and will be removed in 3.12" counts Python's releases twice. */
function inheritedName(before: string, written: string): string | undefined {
  const major = /\d+/.exec(written)?.[0];
  return [...before.matchAll(EARLIER_VERSION)].findLast((match) => match[2] === major)?.[1];
}
