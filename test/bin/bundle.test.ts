import { expect, test } from "vitest";
import { check } from "../../src/tooling.js";
import { folder, json, packageJson, repository } from "../helpers.js";

const FLOORS = { "floors.yaml": "zip: { since: next, keyword: zip }\n" };
const outcome = ({ ok, newest, floors, notices }) => JSON.stringify({ ok, newest, floors, notices });

// Each of these needs a library that the command line loads only then.
test.each([
  ["pyproject.toml", `[project]\nname = "acme"\nversion = "1.5rc1"\n`, ["1.4", "1.5rc1"]],
  ["acme.gemspec", `Gem::Specification.new { |s| s.name = "acme" }\n`, ["1.4.0", "1.5.0.pre.1"]],
  [
    "pom.xml",
    "<project><artifactId>acme</artifactId><version>1.6-SNAPSHOT</version></project>",
    ["1.4.Final", "1.5.Final"],
  ],
  ["gradle.properties", "version=1.5.0\n", ["1.4.0", "1.5.0"]],
])("the bundle reads a project with %s as the library does", async (file, text, tags) => {
  const project = repository({ [file]: text });
  for (const tag of tags) project.commit("chore: release").git("tag", tag);
  const report = json(project.write(FLOORS));
  expect([report.newest, outcome(report)]).toEqual([tags[1], outcome(await check(project))]);
});

test("the bundle reads a config, and matches globs outside git", () => {
  const project = folder({
    ...FLOORS,
    ...packageJson("1.0.0"),
    "release-floors.json": { mirrors: "**/*.go" },
    "src/a.go": `const Zip = "0.9.0" // floor:zip\n`,
  });
  expect(json(project).findings).toMatchObject([{ code: "mirror-drift", file: "src/a.go" }]);
});
