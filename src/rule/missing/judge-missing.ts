import { nearby, writable } from "../annotations/numbered.js";
import type { Dating, ReleaseIndex } from "../annotations/release-index.js";
import { spellLike } from "../annotations/spell.js";
import { compareNumbers, type Numbers } from "../annotations/numbers.js";
import { placeOf } from "../problem.js";
import type { Release } from "../timeline.js";
import type { DeclarationPast, MissingFinding, Spelling, Unannotated } from "./model.js";

export interface Addition extends Dating {
  readonly lacking: Release;
}

/** When a declaration came. Returns undefined unless it is new API, and newer than its type or the first release. */
export function additionOf(
  { presence, owner, formerly, outerValues }: DeclarationPast & Pick<Unannotated, "outerValues">,
  releases: ReleaseIndex,
  baselines: readonly Release[],
): Addition | undefined {
  const dating = releases.date(presence);
  const { lacking, first, version } = dating;
  if (lacking === undefined || formerly !== undefined || owner?.(lacking) === "lacks") return undefined;
  // One that went and came back has no one first release.
  const earlier = releases.line.slice(0, releases.line.indexOf(lacking));
  if ([...earlier, ...baselines].some((release) => presence(release) === "carries")) return undefined;
  const own = first?.version ?? version;
  const isCovered = outerValues.some(
    (value) =>
      own !== undefined &&
      value.kind === "version" &&
      compareNumbers(value.numbers.slice(0, 2), releases.numbers(own).slice(0, 2)) >= 0,
  );
  return isCovered ? undefined : { ...dating, lacking };
}

export function judgeMissing(
  declaration: Unannotated,
  releases: ReleaseIndex,
  baselines: readonly Release[],
): MissingFinding | undefined {
  const addition = additionOf(declaration, releases, baselines);
  if (addition === undefined) return undefined;
  const { lacking, first } = addition;
  const value = valueFor(declaration, addition, releases);
  const expected = value?.expected;
  return {
    kind: "declaration-unannotated",
    ...placeOf(declaration.at),
    declaration,
    lacking: lacking.version,
    first: first?.version,
    expected,
    edit: value && declaration.annotate(value.text),
    nearby: nearby(releases, { lacking: [lacking], carrying: [first], expected: expected && first?.version }),
  };
}

/** The token or the release, and how the project writes that. */
function valueFor(
  declaration: Unannotated,
  { first, unread, version }: Addition,
  releases: ReleaseIndex,
): { readonly expected: string; readonly text: string } | undefined {
  const { token, spellings, mayBeOlder } = declaration;
  const { versions } = releases.timeline;
  if (mayBeOlder || unread.length > 0) return undefined;
  if (first === undefined && token !== undefined) return { expected: token, text: token };
  const expected = writable(declaration, version, releases);
  if (expected === undefined) return undefined;
  const model = modelFor(releases.numbers(expected), spellings);
  return { expected, text: model ? spellLike(model, expected, versions) : expected };
}

/** Habits change, so the nearest minor shows best how to spell a release. A patch shows nothing of the number of parts. */
function modelFor(numbers: Numbers, spellings: readonly Spelling[]): string | undefined {
  const minors = spellings.filter((one) => !one.numbers[2]);
  const below = minors.filter((one) => compareNumbers(one.numbers, numbers) <= 0);
  const [nearest] = below.sort((left, right) => compareNumbers(right.numbers, left.numbers));
  return (nearest ?? minors[0] ?? spellings[0])?.text;
}
