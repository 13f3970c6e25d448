// Benchmarks on the corpus's repositories, each beside what git alone takes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { inRepository } from "../corpus/clones.mjs";
import { CLI } from "../lib/scratch.mjs";
import { medians, row, timeRun, timeWithMemory } from "./measure.mjs";

const SAMPLE = 10;

function timeGit({ dir }, args, input) {
  const start = performance.now();
  assert.equal(
    spawnSync("git", args, {
      cwd: dir,
      input,
      stdio: ["pipe", "ignore", "inherit"],
    }).status,
    0,
  );
  return { ms: performance.now() - start };
}

function linesOf({ dir }, ...args) {
  return spawnSync("git", args, {
    cwd: dir,
    encoding: "utf8",
    maxBuffer: 1 << 30,
  }).stdout.split("\n");
}

/** What a person does to date a text in a file. */
function timePickaxe(copy, text, file) {
  const start = performance.now();
  const [commit] = linesOf(copy, "log", "--reverse", "--format=%H", `-S${text}`, "--", file);
  copy.git("tag", "--contains", commit);
  return { ms: performance.now() - start };
}

function auditBesideGit(copy, title, targets = {}) {
  const annotated = new Set(linesOf(copy, "grep", "-l", "@since"));
  const versions = linesOf(copy, "rev-list", "--objects", "--no-walk", "--tags").flatMap((line) =>
    annotated.has(line.slice(line.indexOf(" ") + 1)) && line !== "" ? line.split(" ", 1) : [],
  );
  const [git] = medians(3, [() => timeGit(copy, ["cat-file", "--batch", "--buffer"], versions.join("\n"))]);
  const { ms, megabytes, stdout } = timeWithMemory(copy.dir, [CLI, "audit", "--format", "json"], 1);
  console.log(
    `${title}: ${JSON.parse(stdout).annotations.total} annotations, ${versions.length} file versions`,
  );
  row("audit", ms / 1000, "s");
  row("audit / git cat-file streaming those versions", ms / git, "×", {
    atMost: targets.ratio,
  });
  row("peak memory", megabytes, "MB", { atMost: 400 });
}

export async function benchAudit() {
  await inRepository("apache/commons-lang", (copy) => auditBesideGit(copy, "Commons Lang"));
  await inRepository("spring-projects/spring-framework", (copy) =>
    auditBesideGit(copy, "Spring Framework", { ratio: 8 }),
  );
}

export function benchQuestions() {
  return inRepository("spring-projects/spring-framework", (copy) => {
    const file = "spring-core/src/main/java/org/springframework/util/StringUtils.java";
    const text = copy.read(file);
    function auditNewMethod(version, status) {
      const method = `\t/**\n\t * @since ${version}\n\t */\n\tpublic static void probe() {\n\t}\n\n}\n`;
      copy.write({ [file]: text.replace(/}\s*$/, method) });
      return timeRun(copy.dir, [CLI, "audit", "--base", "HEAD"], status);
    }
    const [right, wrong, since, pickaxe] = medians(5, [
      () => auditNewMethod("7.1", 0),
      () => auditNewMethod("5.3", 1),
      () => timeRun(copy.dir, [CLI, "since", "StringUtils.matchesCharacter"]),
      () => timePickaxe(copy, "matchesCharacter(", file),
    ]);
    console.log("One question in Spring Framework");
    row("audit --base, for one new method", right / 1000, "s");
    row("the same with a wrong number", wrong / 1000, "s");
    row("since, for one name", since / 1000, "s");
    row("since / git log -S and git tag --contains, told the file", since / pickaxe, "×");
  });
}

export function benchProof({ full }) {
  return inRepository("rubocop/rubocop", (copy) => {
    const file = "config/default.yml";
    const cops = [...copy.read(file).matchAll(/^([A-Z]\S+:)\n(?: .*\n)*? +VersionAdded: '([\d.]+)'/gm)];
    const floors = cops.map(([, text, version]) => [
      text.slice(0, -1),
      {
        since: `${version}.0`.split(".", 3).join("."),
        exempt: "has evidence",
        evidence: { file, text },
      },
    ]);
    copy.write({ "floors.json": Object.fromEntries(floors) });
    const run = () => timeWithMemory(copy.dir, [CLI, "--format", "json"], 1);
    const { stdout, megabytes } = run();
    const [guard] = medians(5, [run]);
    const sample = full ? cops : cops.filter((_, at) => at % Math.ceil(cops.length / SAMPLE) === 0);
    const pickaxe = sample.reduce((sum, [, text]) => sum + timePickaxe(copy, text, file).ms, 0);
    console.log(
      `RuboCop: ${cops.length} pins as floors with evidence, ${JSON.parse(stdout).findings.length} red`,
    );
    row("the guard", guard / 1000, "s");
    const times = (pickaxe * cops.length) / sample.length / guard;
    row("times faster than git log -S and git tag --contains", times, "×", {
      atLeast: 500,
    });
    row("peak memory", megabytes, "MB", { atMost: 300 });
  });
}
