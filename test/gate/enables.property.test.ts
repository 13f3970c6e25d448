import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { createGate } from "../../src/index.js";
import { lineRequirement } from "../../src/rule/requirements/line-requirement.js";
import { raisedRequirement } from "../../src/rule/requirements/move-requirement.js";

const upTo = (most) => Array.from({ length: most + 1 }, (_, index) => index);
const versionsUpTo = (most) =>
  upTo(most).flatMap((x) => upTo(most).flatMap((y) => upTo(most).map((z) => `${x}.${y}.${z}`)));

/** One past every number that a range or a pin can name, so that each stretch between them has a release. */
const RELEASES = versionsUpTo(4).map((text) => new semver.SemVer(text));
const version = fc.constantFrom(...versionsUpTo(3));
const alternative = fc.oneof(
  fc.tuple(fc.constantFrom("^", "~", "=", ">", "<", "<="), version).map((parts) => parts.join("")),
  fc
    .tuple(version, fc.constantFrom("<", "<="), version)
    .map(([low, sign, high]) => `>=${low} ${sign}${high}`),
  version.map((low) => `>= ${low}`),
  version.map((any) => `${semver.major(any)}.x`),
);
const range = fc.array(alternative, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(" || "));
const floor = fc
  .record({
    since: fc.oneof({ weight: 5, arbitrary: version }, fc.constant("next")),
    backports: fc.array(version, { maxLength: 4 }),
  })
  .map(({ since, backports }) => ({
    since,
    backports: semver.sort(backports.filter((pin) => since === "next" || semver.lt(pin, since))),
  }));

function has({ since, backports }, release) {
  const sameLine = (pin) =>
    semver.major(pin) === semver.major(release) &&
    (semver.patch(pin) === 0 || semver.minor(pin) === semver.minor(release));
  return (
    (since !== "next" && semver.gte(release, since)) ||
    backports.some((pin) => semver.gte(release, pin) && sameLine(pin))
  );
}
function releasesIn(text) {
  const parsed = new semver.Range(text);
  return RELEASES.filter((release) => parsed.test(release));
}
const isTrue = (text, floors) =>
  releasesIn(text).every((release) => floors.every((row) => has(row, release)));

test("enables is true exactly when every release in the range has the feature", () => {
  let byBackport = 0;
  fc.assert(
    fc.property(floor, range, (zip, text) => {
      const enabled = createGate({ engine: "acme", version: "1.0.0", floors: { zip } }).enables("zip", {
        requires: { acme: text },
      });
      expect(enabled).toBe(releasesIn(text).length > 0 && isTrue(text, [zip]));
      if (enabled && !isTrue(text, [{ ...zip, backports: [] }])) byBackport++;
    }),
    { numRuns: 2000 },
  );
  expect(byBackport).toBeGreaterThan(20);
});

test("a requirement that is raised, or given an older line, is true of every floor", () => {
  const written = { raised: 0, onLine: 0 };
  fc.assert(
    fc.property(
      fc.array(floor, { minLength: 1, maxLength: 2 }),
      fc.oneof(range, fc.constant(">= next")),
      version,
      (floors, text, build) => {
        const results = {
          raised: raisedRequirement(text, floors),
          onLine: lineRequirement(floors, build, text),
        };
        for (const [kind, result] of Object.entries(results)) {
          if (result === undefined || result === ">= next") continue;
          written[kind]++;
          expect([result, isTrue(result, floors)]).toEqual([result, true]);
        }
        expect(semver.satisfies(build, results.onLine ?? "*")).toBe(true);
      },
    ),
    { numRuns: 2000 },
  );
  expect(Math.min(written.raised, written.onLine)).toBeGreaterThan(20);
});
