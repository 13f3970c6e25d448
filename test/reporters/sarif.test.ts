import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv-draft-04";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { bump, clone, json, released, stale, table } from "../helpers.js";

const schemas = join(PACKAGE_ROOT, "node_modules/@microsoft/jest-sarif/lib/schemas");
const schema = readdirSync(schemas).find((name) => /^sarif-2\.1\.0.*\.json$/.test(name)) ?? "";
const uri = /^(?:[\w!#$&'()*+,./:;=?@[\]~-]|%[\dA-F]{2})*$/i;
const ajv = new Ajv({
  unicodeRegExp: false,
  strict: false,
  formats: { uri, "uri-reference": uri, "date-time": true },
});
const isValid = ajv.compile(JSON.parse(readFileSync(join(schemas, schema), "utf8")));

function sarif(project, args: string[] = []) {
  const { status, stdout } = project.cli([...args, "--format", "sarif"]);
  const log = JSON.parse(stdout);
  isValid(log);
  expect(isValid.errors).toBeNull();
  return { status, ...log.runs[0], ...log.runs[0].invocations[0] };
}

const placeOf = ({ locations: [{ physicalLocation }] }) =>
  `${physicalLocation.artifactLocation.uri}:${physicalLocation.region?.startLine}`;

const bundle = () =>
  released({
    ...table({ zip: { since: "next", keyword: "zip", detect: { files: "*.txt", pattern: "^zip.*" } } }),
    "release-floors.json": { manifests: { files: "bots/*/manifest.yaml", key: "requires.acme" } },
    "bots/a b#é%/manifest.yaml": "name: a\n",
    "bots/a b#é%/main.txt": "zip {0} [here](https://example.invalid)\n",
  });

test.each([
  [[], stale],
  [["check"], stale],
  [["--apply"], () => bump(released(table({ zip: "next" })), "1.5.0")],
  [["preview"], () => released(table({ zip: "next" }))],
  [["repin"], () => released(table({ zip: { since: "1.2.5", keyword: "zip" } }))],
  [["validate"], bundle],
  [["audit"], () => released({ "zip.js": "/** @since 1.3.0 */\nexport function unzip() {}\n" })],
])("%j has a result for each finding", (args, make) => {
  const project = make();
  const { findings } = json(project, args);
  const { status, results, tool, executionSuccessful } = sarif(project, args);
  expect([status, executionSuccessful, tool.driver.version]).toEqual([1, true, manifest.version]);
  expect(
    results.map((result) => [
      result.ruleId,
      tool.driver.rules[result.ruleIndex].id,
      decodeURIComponent(placeOf(result)),
    ]),
  ).toEqual(findings.map(({ code, file, line }) => [code, code, `${file}:${line}`]));
  expect(results[0].message.text).toContain(findings[0].fix);
});

test("paths are URIs from the top of the repository, and users' text makes no link or argument", () => {
  const [result] = sarif(bundle(), ["validate"]).results;
  expect(placeOf(result)).toBe("bots/a%20b%23%C3%A9%25/manifest.yaml:1");
  expect(result.message.text).toContain(String.raw`zip {{0}} \[here\](https://example.invalid)`);

  const nested = released({ "core/floors.json": { zip: { since: "9.0.0", keyword: "zip" } } });
  expect(sarif(nested, ["--cwd", "core"]).results.map(placeOf)).toEqual(["core/floors.json:3"]);
});

test("a green run has no results, and its notices are notes", () => {
  expect(sarif(clone(released(table({ zip: "next" })), "--depth=1"))).toMatchObject({
    status: 0,
    results: [],
    executionSuccessful: true,
    toolExecutionNotifications: [{ level: "note", message: { text: expect.stringContaining("shallow") } }],
  });
});

test.each([
  [[], ["src/floors.ts:2"]],
  [["--cwd", "no such folder"], ["no%20such%20folder:undefined"]],
  [["--no-such-flag"], []],
])("bad input to %j is a failed run", (args, places) => {
  const run = sarif(released(table({ zip: "soon" })), args);
  expect(run).toMatchObject({
    status: 2,
    executionSuccessful: false,
    toolExecutionNotifications: [{ level: "error" }],
  });
  expect(run.toolExecutionNotifications.filter(({ locations }) => locations).map(placeOf)).toEqual(places);
});
