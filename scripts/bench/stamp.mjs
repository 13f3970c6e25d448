import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { CLI, Scratch } from "../lib/scratch.mjs";
import { medians, peakMegabytes, row, timeRun } from "./measure.mjs";

const FILES = 50_000;
const PLACEHOLDERS = 10_000;

const PLAIN_SCRIPT = `
const fs = require("node:fs");
(function walk(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = folder + "/" + entry.name;
    if (entry.isDirectory()) { walk(path); continue; }
    const text = fs.readFileSync(path, "utf8");
    if (text.includes("REPLACEME")) fs.writeFileSync(path, text.replaceAll("REPLACEME", "1.1.0"));
  }
})("doc");`;

/** The hardest spread: each placeholder in a file of its own, added to it since the last tag. */
function project() {
  const path = (index) => `doc/part${index % 500}/page${index}.md`;
  const page = (index) =>
    `# Page ${index}\n\n${"Some words about an interface and how to call it.\n".repeat(20)}`;
  const pages = (length, entry) => Object.fromEntries(Array.from({ length }, (_, index) => entry(index)));
  const scratch = Scratch.create().init();
  scratch.commit("docs: write", {
    "release-floors.json": {
      changelog: false,
      placeholders: [{ token: "REPLACEME", files: ["doc/**/*.md"] }],
    },
    ...pages(FILES, (index) => [path(index), page(index)]),
  });
  scratch.git("tag", "v1.0.0");
  const step = FILES / PLACEHOLDERS;
  scratch.commit(
    "feat: add",
    pages(PLACEHOLDERS, (index) => [path(index * step), `${page(index * step)}Added in REPLACEME.\n`]),
  );
  scratch.git("gc", "--quiet");
  return scratch;
}

export function benchStamp() {
  const scratch = project();
  const cut = [CLI, "--apply", "--release", "1.1.0"];
  const onCleanTree = (measure) => () => {
    // Replacing a file that has not reached the disk yet is far cheaper than in any real checkout.
    spawnSync("sync");
    const result = measure();
    assert.equal(
      scratch.git("grep", "--files-with-matches", "Added in 1.1.0.").split("\n").length,
      PLACEHOLDERS,
    );
    scratch.git("reset", "--quiet", "--hard");
    return result;
  };
  try {
    const [plain, ours] = medians(5, [
      onCleanTree(() => timeRun(scratch.dir, ["-e", PLAIN_SCRIPT])),
      onCleanTree(() => timeRun(scratch.dir, cut)),
    ]);
    console.log(`The cut: ${PLACEHOLDERS} placeholders, one a file, among ${FILES} files`);
    row("a plain script that reads and replaces", plain, "ms");
    row("the cut / that script", ours / plain, "×", { atMost: 1.5 });
    row("peak memory", onCleanTree(() => peakMegabytes(scratch.dir, cut))(), "MB", { atMost: 150 });
  } finally {
    scratch.remove();
  }
}
