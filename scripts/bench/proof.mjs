import assert from "node:assert/strict";
import { CLI, importHistory, Scratch } from "../lib/scratch.mjs";
import { medians, peakMegabytes, row, timeRun } from "./measure.mjs";

const FLOORS = 600;
const TAGS = 330;
const COMMITS = TAGS * 20;
const FILE = "config/default.yml";
const SAMPLE = 20;

const ruleName = (index) => `Style/Rule${((index * 7919) % 10007).toString(36)}Check:`;

/** One file of rules that grows to 150 KB, and that every fourth commit changes. */
function project() {
  const rules = [];
  const floors = {};
  const commits = Array.from({ length: COMMITS }, (_, index) => {
    const version = `1.${Math.floor(index / (COMMITS / TAGS))}.0`;
    const files = { [`lib/part${index % 50}.rb`]: `# ${index}\n` };
    if (index % 4 === 0) {
      const due = Math.min(FLOORS, 100 + Math.ceil(((FLOORS - 100) * (index + 4)) / COMMITS));
      while (rules.length < due) {
        const text = ruleName(rules.length);
        floors[`rule${rules.length}`] = {
          since: version,
          exempt: "generated",
          evidence: { file: FILE, text },
        };
        rules.push(
          `${text}\n  Description: 'Checks the layout of construct ${rules.length}, and says how to write it in the way that the guide prefers.'\n  StyleGuide: '#construct-${rules.length}'\n  Enabled: true\n  EnforcedStyle: compact\n  SupportedStyles: [compact, expanded]\n\n`,
        );
      }
      files[FILE] =
        `# revision ${index}\n${rules.toSorted((left, right) => (left < right ? -1 : 1)).join("")}`;
    }
    return { files, tag: (index + 1) % (COMMITS / TAGS) === 0 ? `v${version}` : undefined };
  });
  const scratch = importHistory(Scratch.create().init(), commits);
  scratch.git("gc", "--quiet");
  return { scratch: scratch.write({ "floors.json": floors }), floors: Object.values(floors) };
}

export function benchProof({ full }) {
  const { scratch, floors } = project();
  try {
    assert.match(timeRun(scratch.dir, [CLI]).stdout, /600 released\)\. Proven against 330 tags/);
    const [proof] = medians(5, [() => timeRun(scratch.dir, [CLI])]);
    const sample = full ? floors : floors.filter((_, index) => index % (FLOORS / SAMPLE) === 0);
    const start = performance.now();
    for (const { since, evidence } of sample) {
      const [commit] = scratch
        .git("log", "--reverse", "--format=%H", `-S${evidence.text}`, "--", FILE)
        .split("\n");
      assert.equal(
        scratch.git("tag", "--contains", commit, "--sort=version:refname").split("\n")[0],
        `v${since}`,
      );
    }
    const pickaxe = ((performance.now() - start) * FLOORS) / sample.length;
    console.log(
      `Proof: ${FLOORS} floors with evidence in one ${Math.round(scratch.read(FILE).length / 1000)} KB file, ${TAGS} tags, ${COMMITS} commits`,
    );
    row("the whole guard", proof, "ms");
    row(
      `git log -S and git tag --contains${full ? "" : ` (from ${SAMPLE} of the floors)`}`,
      pickaxe / 1000,
      "s",
    );
    row("times faster", pickaxe / proof, "×", { atLeast: 200 });
    row("peak memory", peakMegabytes(scratch.dir, [CLI]), "MB", { atMost: 300 });
  } finally {
    scratch.remove();
  }
}
