import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { chooseVersioning } from "../../src/versions/choose-versioning.js";
import { partsOf } from "../../src/versions/parts.js";
import { SEMVER } from "../../src/versions/semver.js";

function project(tags: string, ecosystem?, changelog = "") {
  const [tagged, listed] = [tags, changelog].map((list) =>
    list.split(" ").flatMap((text) => partsOf(text) ?? []),
  );
  return chooseVersioning({ ecosystem, tagged, stated: undefined, listed, allListed: () => listed });
}

test.each([
  ["1.4.0 1.5.0-next.1", undefined, "semver", "1.5", "1.5.0", "1.5.0"],
  ["1.4 1.5", "semver", "semver", "v1.5", "1.5.0", "1.6.0"],
  ["1.4 1.5 1.5.1", undefined, "numeric", "1.5.0", "1.5", "1.6"],
  ["1.4 1.5.0", undefined, "numeric", "2.0", "2.0.0", "1.6.0"],
  ["1.2.0.0 1.2.3.1", undefined, "numeric", "2.0", "2.0.0.0", "1.3.0.0"],
  ["22.12.0", undefined, "numeric", "23.01.0", "23.01.0", "22.13.0"],
  ["22.09.0 22.12.0", undefined, "calendar", "23.1", "23.01.0", undefined],
  ["2025.11.02", "pep440", "PEP 440", "2026.7.2", "2026.07.02", undefined],
  ["2025.11.2", undefined, "calendar", "2026.7.2", "2026.7.2", undefined],
  ["1.4 1.5rc1", "pep440", "PEP 440", "1.5.0-rc.1", "1.5rc1", "1.5"],
  ["1.9.0.RELEASE 2.0.0.RELEASE", "maven", "Maven", "2.0.0", "2.0.0.RELEASE", "2.1.0.RELEASE"],
  ["1.9.0.RELEASE 2.0.0", "maven", "Maven", "2.1", "2.1.0", "2.1.0"],
  ["1.4.0 1.5.0.beta1", "rubygems", "RubyGems", "1.5.beta.1", "1.5.0.beta1", "1.5.0"],
  ["2.6 1305.v04f5ec1f3743", "maven", "Jenkins", "1310.vab_12cd34ef56", "1310.vab_12cd34ef56", undefined],
])(
  "after %s (%s), the scheme is %s and %s is spelled %s",
  async (tags, ecosystem, name, typed, spelled, next) => {
    const versions = await project(tags, ecosystem);
    const newest = versions.read(tags.split(" ").at(-1)!);
    expect([versions.name, versions.read(typed), versions.nextMinor(newest)]).toEqual([name, spelled, next]);
  },
);

test("a tag's spelling wins over the changelog's, and text that is no version is rejected", async () => {
  const versions = await project("2.0.0.RELEASE", "maven", "1.0 2.0.0");
  const typed = ["2.0.0", "1.0.0", "2", "2.0.x", "2.0-", "soon", ""];
  expect(typed.map((text) => versions.read(text)).filter(Boolean)).toEqual(["2.0.0.RELEASE", "1.0"]);
});

test("the first release with a fourth number is read before it is tagged", async () => {
  expect((await project("1.5.0", undefined, "1.5.0 1.5.0.1")).read("1.5.0.1")).toBe("1.5.0.1");
});

test("the short cut through plain semver orders as the library does", () => {
  const part = fc.constantFrom(0, 1, 10, 999, 1000, 999_999, 1_000_000);
  const version = fc.tuple(part, part, part, fc.constantFrom("", "-0", "-rc.2", "-rc.10"));
  fc.assert(
    fc.property(fc.array(version), (drawn) => {
      const list = drawn.map(([major, minor, patch, rest]) => `${major}.${minor}.${patch}${rest}`);
      expect(SEMVER.ascending(list)).toEqual(semver.sort([...list]));
    }),
    { seed: 1 },
  );
});
