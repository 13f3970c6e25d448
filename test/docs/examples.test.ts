import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { folder } from "../helpers.js";

const run = (script) => folder().run(process.execPath, [PACKAGE_ROOT + script]);

test("the tiny engine's old build refuses a bot with aliases, its new build runs it, and its server checks uploads", () => {
  const chapters = run("examples/tiny-engine/story.mjs")
    .stdout.split(/\n━━ .*\n/)
    .slice(1);
  expect(chapters).toEqual([
    expect.stringMatching(/\(exit 0\)/),
    expect.stringMatching(/floor-missing[^]*\(exit 1\)/),
    expect.stringMatching(/">= next"[^]*\(exit 0\)/),
    expect.stringMatching(/Stamped 1\.2\.0 on 2 values in 2 files[^]*\(exit 0\)/),
    `requires-newer-engine: This bundle needs acme ">=1.2.0", and this is acme 1.1.0. Upgrade acme to run it.\n(exit 1)\n`,
    "model: calls Read\ntool: read_file found the proof\n(exit 0)\n",
    "accepted\n(exit 0)\n",
    expect.stringMatching(/^floor-missing: agent\.yaml uses toolAliases .*">= 1\.2\.0".*\n\(exit 1\)/),
    expect.stringMatching(/">= 1\.2\.0"[^]*\(exit 0\)/),
    "accepted\n(exit 0)\n",
    "cli: the service is down, so trying sdk\nmodel: calls Read\ntool: read_file found the proof\n(exit 0)\n",
  ]);
});

test("the demo runs to its end", () => {
  expect(run("scripts/demo.mjs")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Only git can catch"),
  });
});
