// Runs what the page shows.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { cut } from "../../src/tooling.js";
import { history, js, outcome } from "../claims/annotations/history.js";
import { bump, release, released } from "../helpers.js";

const PAGE = readFileSync(join(PACKAGE_ROOT, "docs/audit.md"), "utf8");
const section = (heading) => PAGE.split(`## ${heading}\n`)[1].split("\n## ", 1)[0];
const configIn = (heading) => ({ "release-floors.json": /```json\n(.*)/.exec(section(heading))?.[1] });

test("a style of one's own", async () => {
  const project = history({
    "1.0.0": {},
    "1.1.0": {},
    "1.2.0": { "a.kt": '@AddedIn("1.1")\nfun unzip() {}\n' },
  });
  expect(await outcome(project.write(configIn("Styles")))).toEqual(["not-in-release 1.2.0", "0 of 1"]);
});

test("adopting it in an old project", async () => {
  const project = release(released({ "a.js": js({ old: "1.4.0" }) }), "1.5.0").addRemote();
  const commands = section("Adopting it in an old project").matchAll(/^ +release-floors (.*)/gm);
  expect(project.cli(["audit"]).status).toBe(1);
  expect([...commands].map(([, args]) => project.cli(args.split(" ")).status)).toEqual([0, 0, 0]);
  project.commit("feat: guess", { ...configIn("In the guard and the cut"), "b.js": js({ guess: "1.6" }) });
  await cut(bump(project, "2.0.0"));
  expect(project.read("a.js") + project.read("b.js")).toBe(js({ old: "1.5.0", guess: "2.0" }));
});
