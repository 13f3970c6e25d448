import { byNumbers, FINAL_QUALIFIER, numbersKey, partsOf, type Parts } from "./parts.js";
import type { Scheme, Stage } from "./scheme.js";
import { styleOf } from "./style.js";
import { NEXT, type Versioning } from "./versioning.js";

interface Version extends Parts {
  readonly stage: Stage;
}

/**
 * A scheme in one project's spelling. Of equal versions, the first in `known` gives the spelling, and any other stable
 * version is written in their style.
 */
export function spelledVersioning(scheme: Scheme, known: readonly Parts[]): Versioning {
  const spellings = new Map<string, Version[]>();
  const byText = new Map<string, Version | undefined>();
  const compare = (left: Parts, right: Parts): number =>
    byNumbers(left, right) ||
    (left.qualifier === right.qualifier ? 0 : scheme.compare(left.qualifier, right.qualifier));

  function intern(parts: Parts | undefined, respell = (same: Parts): Parts => same): Version | undefined {
    const stage = parts && scheme.stageOf(parts.qualifier);
    if (parts === undefined || stage === undefined) return undefined;
    const sameNumbers = spellings.get(numbersKey(parts)) ?? [];
    let version = sameNumbers.find((other) => compare(other, parts) === 0);
    if (version === undefined) sameNumbers.push((version = { ...respell(parts), stage }));
    spellings.set(numbersKey(parts), sameNumbers);
    return version;
  }

  const released = [...new Set(known.flatMap((parts) => intern(parts) ?? []))];
  const stable = released.filter(({ stage }) => stage === "stable");
  const style = styleOf(stable.length > 0 ? stable : released);
  const hasSingleNumbers = released.some(({ numbers }) => numbers.length === 1);
  const epochOf = ({ text }: Parts): string => text.slice(0, text.indexOf("!") + 1);

  function restyle(parts: Parts): Parts {
    const isPlain = parts.qualifier === "" || FINAL_QUALIFIER.test(parts.qualifier);
    if (!isPlain || released.length === 0 || scheme.countsBuilds) return parts;
    return partsOf(epochOf(parts) + style.spell(parts.numbers)) ?? parts;
  }

  function find(text: string): Version | undefined {
    if (!byText.has(text)) {
      const parts = partsOf(text.trim());
      // A lone number is more likely a typo than a version, unless the project numbers its releases so.
      const isSlip = parts?.numbers.length === 1 && !hasSingleNumbers && !parts.qualifier.startsWith(".v");
      byText.set(text, isSlip ? undefined : intern(parts, restyle));
    }
    return byText.get(text);
  }

  function get(text: string): Version {
    const version = find(text);
    if (version === undefined) throw new TypeError(`${text} is not a ${scheme.name} version.`);
    return version;
  }

  function withNumbers(like: Parts, numbers: readonly (string | number)[]): string {
    const text = epochOf(like) + numbers.join(".");
    return intern(partsOf(text), restyle)?.text ?? text;
  }

  function stableOf(text: string): string {
    const version = get(text);
    return version.stage === "stable" ? version.text : withNumbers(version, version.numbers);
  }

  return {
    name: style.isCalendar && scheme.name === "numeric" ? "calendar" : scheme.name,
    read: (text) => find(text)?.text,
    compare(left, right) {
      if (left === NEXT || right === NEXT) return Number(left === NEXT) - Number(right === NEXT);
      return compare(get(left), get(right));
    },
    ascending: (versions) =>
      Array.from(versions, get)
        .sort(compare)
        .map(({ text }) => text),
    isStable: (text) => get(text).stage === "stable",
    isDevelopment: (text) => get(text).stage === "development",
    stableOf,
    numbers: (text) => get(text).numbers,
    nextMinor(after = "0.0.0") {
      const version = get(after);
      const [major = "0", minor, ...rest] = version.numbers;
      if (style.isCalendar || scheme.countsBuilds || minor === undefined) return undefined;
      const leadsToMinor = version.stage !== "stable" && rest.every((part) => Number(part) === 0);
      return leadsToMinor
        ? stableOf(after)
        : withNumbers(version, [major, Number(minor) + 1, ...rest.map(() => 0)]);
    },
  };
}
