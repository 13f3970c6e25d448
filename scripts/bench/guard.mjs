import assert from "node:assert/strict";
import { CLI, importHistory, PACKAGE_ROOT, Scratch } from "../lib/scratch.mjs";
import { medians, peakMegabytes, row, timeRun } from "./measure.mjs";

const FLOORS = 20;
const ROUNDS = 21;

function section(index, keyword) {
  const url = "https://example.invalid/acme";
  const items = Array.from({ length: 12 }, (_, item) => {
    const hash = (index * 7919 + item).toString(16).padStart(40, "a");
    const what = item === 11 && keyword ? `add ${keyword}` : `handle case ${item}`;
    return `* **core:** ${what} ([#${index}](${url}/issues/${index})) ([${hash.slice(
      0,
      7,
    )}](${url}/commit/${hash}))`;
  });
  return `## [1.${index}.0](${url}/compare/v1.${
    index - 1
  }.0...v1.${index}.0) (2024-01-01)\n\n### Features\n\n${items.join("\n")}\n\n`;
}

/** Every release changes the source folder, so no two tags share a tree. */
function project(tags) {
  const rows = [];
  const sections = [];
  const commits = Array.from({ length: tags }, (_, index) => {
    const keyword = index % (tags / FLOORS) === 0 ? `feature${rows.length}` : undefined;
    if (keyword) rows.push(`  ${keyword}: { since: "1.${index}.0", keyword: "${keyword}" },\n`);
    sections.push(section(index, keyword));
    const files = {
      "package.json": JSON.stringify({ name: "acme", version: `1.${index}.0` }),
      "src/index.ts": `export const build = ${index};\n`,
      "src/floors.ts": `export const floors = {\n${rows.join("")}} as const;\n`,
    };
    return { files, tag: `v1.${index}.0` };
  });
  const scratch = importHistory(Scratch.create().init(), commits);
  scratch.git("pack-refs", "--all");
  return scratch.write({
    "CHANGELOG.md": `# Changelog\n\n${sections.reverse().join("")}`,
  });
}

export function benchGuard() {
  const [small, large] = [project(500), project(5000)];
  try {
    for (const { dir } of [small, large])
      assert.match(timeRun(dir, [CLI]).stdout, /20 released\)\. Proven against 5000? tags/);
    const megabytes = (small.read("CHANGELOG.md").length / 1e6).toFixed(2);
    const rival = `require("changelog-parser")(process.argv[1]).then((log) => process.exit(log.versions.length === 500 ? 0 : 1))`;
    const [bare, guard, parser, tenfold] = medians(ROUNDS, [
      () => timeRun(small.dir, ["-e", "0"]),
      () => timeRun(small.dir, [CLI]),
      () => timeRun(PACKAGE_ROOT, ["-e", rival, small.path("CHANGELOG.md")]),
      () => timeRun(large.dir, [CLI]),
    ]);
    console.log(`The guard: a ${megabytes} MB changelog, 500 tags, ${FLOORS} floors`);
    row("node -e 0", bare, "ms");
    row("the whole guard, proof included", guard, "ms");
    row("the guard / changelog-parser, which only reads the file", guard / parser, "×", { atMost: 0.7 });
    row("ten times the changelog and the tags / the guard", tenfold / guard, "×", { atMost: 5 });
    row("peak memory", peakMegabytes(small.dir, [CLI]), "MB", { atMost: 120 });

    const older = Array.from({ length: 27_500 }, (_, index) =>
      section(index).replaceAll(/(?<=\[|v)1\./g, "0."),
    );
    small.write({
      "CHANGELOG.md": small.read("CHANGELOG.md") + older.reverse().join(""),
    });
    const size = Math.round(small.read("CHANGELOG.md").length / 1e6);
    row(`peak memory with a ${size} MB changelog`, peakMegabytes(small.dir, [CLI]), "MB", { atMost: 300 });
  } finally {
    small.remove();
    large.remove();
  }
}
