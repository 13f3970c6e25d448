import assert from "node:assert/strict";
import { CLI, importHistory, Scratch } from "../lib/scratch.mjs";
import { medians, peakMegabytes, row, timeRun } from "./measure.mjs";

const COMMITS_PER_RELEASE = 20;

/** Every commit edits one file, in turn. Each file gains a placeholder at some point, and nobody stamps it. */
function project(files, commits) {
  const methods = (file) =>
    Array.from({ length: 20 }, (_, index) => `  /** @since 1.0.0 */\n  void old${file}x${index}() {}\n`).join(
      "",
    );
  const bornAt = (file) => Math.floor((file * commits) / files / files) * files + file;
  const text = (file, commit) =>
    `class Part${file} {\n  int edit = ${commit};\n${methods(file)}${
      commit >= bornAt(file) ? `  /**\n   * @since REPLACEME\n   */\n  void added${file}() {}\n` : ""
    }}\n`;
  const config = {
    changelog: false,
    placeholders: [{ token: "REPLACEME", files: "src/*.java" }],
  };
  const history = Array.from({ length: commits }, (_, commit) => ({
    files: {
      [`src/Part${commit % files}.java`]: text(commit % files, commit),
      ...(commit === 0 && { "release-floors.json": JSON.stringify(config) }),
    },
    tag: (commit + 1) % COMMITS_PER_RELEASE === 0 ? `v1.${(commit + 1) / COMMITS_PER_RELEASE}.0` : undefined,
  }));
  const scratch = importHistory(Scratch.create().init(), history);
  scratch.git("gc", "--quiet");
  const truth = Array.from({ length: files }, (_, file) => [
    `src/Part${file}.java`,
    `1.${Math.floor(bornAt(file) / COMMITS_PER_RELEASE) + 1}.0`,
  ]);
  return { scratch, truth: Object.fromEntries(truth) };
}

export function benchPlaceholders() {
  const projects = [project(50, 2000), project(500, 20_000)];
  const repin = [CLI, "repin", "--dry-run", "--format", "json"];
  const dated =
    ({ scratch, truth }) =>
    () => {
      const result = timeRun(scratch.dir, repin);
      assert.deepEqual(
        Object.fromEntries(JSON.parse(result.stdout).changes.map(({ file, to }) => [file, to])),
        truth,
      );
      return result;
    };
  try {
    const [small, large] = medians(3, projects.map(dated));
    console.log(`Dating shipped placeholders, one a file, with a tag every ${COMMITS_PER_RELEASE} commits`);
    row("50 files over 2,000 commits", small, "ms");
    row("500 files over 20,000 commits", large, "ms");
    row("ten times the size / the smaller", large / small, "×", { atMost: 10 });
    row("peak memory", peakMegabytes(projects[1].scratch.dir, repin), "MB");
  } finally {
    for (const { scratch } of projects) scratch.remove();
  }
}
