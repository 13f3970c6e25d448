import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { raiseRange } from "../../../src/rule/requirements/raise-range.js";
import { covers } from "../../../src/versions/coverage.js";
import { SEMVER } from "../../../src/versions/semver.js";

test.each([
  ["^1.1.0", "1.3.0", "^1.3.0"],
  ["^1.1.0", "2.0.0", "^2.0.0"],
  ["^1.1.0", "1.3.0-beta.0", "^1.3.0-beta.0"],
  ["^1.1", "1.3.0", "^1.3.0"],
  ["^0.1.0", "0.2.0", "^0.2.0"],
  ["~1.1.0", "1.3.0", "~1.3.0"],
  ["1.1.0", "1.3.0", "1.3.0"],
  ["=v1.1.0", "1.3.0", "=1.3.0"],
  [">= 1.1.0", "1.3.0", ">= 1.3.0"],
  [">1.1.0", "1.3.0", ">=1.3.0"],
  ["*", "1.3.0", ">=1.3.0"],
  ["", "1.3.0", ">=1.3.0"],
  ["1.x", "1.3.0", "^1.3.0"],
  ["~1", "1.3.0", "^1.3.0"],
  ["0.x", "0.3.0", ">=0.3.0 <1"],
  ["1.3.x", "1.3.2", "~1.3.2"],
  ["<2", "1.3.0", ">=1.3.0 <2"],
  [">=1.1.0 < 3.0.0", "1.3.0", ">=1.3.0 < 3.0.0"],
  ["1.1.0 - 1.9", "1.3.0", "1.3.0 - 1.9"],
  ["^1.1.0 || ^2.0.0", "1.3.0", "^1.3.0 || ^2.0.0"],
  ["^1.1.0 || ^2.0.0", "2.1.0", "^2.1.0"],
  ["~1.2.0 || ~1.1.0", "1.3.0", "~1.3.0"],
  [">=1.1.0 <2.0.0", "2.0.0", undefined],
  [">=1.1.0 <2.0.0", "2.0.0-rc.1", undefined],
  ["1.1.0 - 1.2.0", "1.3.0", undefined],
])("%j, raised to %s, is %j", (range, since, raised) => {
  expect(raiseRange(range, [{ since, backports: [] }], since)).toBe(raised);
});

test.each([
  ["^1.1.0 || ^2.0.0", "2.1.0", "1.5.0", "2.1.0", "^1.5.0 || ^2.1.0"],
  [">=1.1.0", "2.1.0", "1.5.0", "2.1.0", ">=2.1.0"],
  [">=1.1.0", "2.1.0", "1.5.0", "1.5.0", "^1.5.0 || >=2.1.0"],
  ["^1.1.0", "1.6.0", "1.4.2", "1.4.2", "~1.4.2 || ^1.6.0"],
  ["^1.4.5", "next", "1.4.2", "1.4.6", "~1.4.5"],
  ["^2.0.0", "next", "1.5.0", "1.5.0", undefined],
])(
  "%j, for a pin of %s and a backport to %s, with the engine at %s, is %j",
  (range, since, backport, version, raised) => {
    expect(raiseRange(range, [{ since, backports: [backport] }], version)).toBe(raised);
  },
);

test("a raised range has the feature throughout, keeps its bounds, and still links", () => {
  const all = [0, 1, 2].flatMap((major) =>
    [0, 1, 2].flatMap((minor) => [0, 1].map((patch) => `${major}.${minor}.${patch}`)),
  );
  const version = fc.constantFrom(...all);
  const alternative = fc.oneof(
    fc
      .tuple(fc.constantFrom("", "^", "~", ">=", ">"), version, fc.constantFrom(1, 3, 5))
      .map(([operator, bound, length]) => operator + bound.slice(0, length)),
    fc.tuple(version, version).map(([low, high]) => `>=${low} <${high}`),
  );
  const ranges = fc.array(alternative, { minLength: 1, maxLength: 2 }).map((parts) => parts.join(" || "));
  fc.assert(
    fc.property(
      ranges,
      version,
      fc.array(version, { maxLength: 1 }),
      version,
      (range, since, older, engine) => {
        const floor = { since, backports: older.filter((pin) => semver.lt(pin, since) && pin !== "0.0.0") };
        const before = all.filter((each) => semver.satisfies(each, range));
        fc.pre(covers(floor, engine, SEMVER) && before.some((each) => !covers(floor, each, SEMVER)));
        const raised = raiseRange(range, [floor], engine);
        const after = all.filter((each) => raised !== undefined && semver.satisfies(each, raised));
        expect(after.filter((each) => !covers(floor, each, SEMVER) || semver.lt(each, before[0]))).toEqual(
          [],
        );
        const isBounded = range.split("||").every((part) => part.includes("<"));
        expect(after.filter((each) => isBounded && !before.includes(each))).toEqual([]);
        expect(after.includes(engine) || !before.includes(engine)).toBe(true);
      },
    ),
    { numRuns: 500 },
  );
});
