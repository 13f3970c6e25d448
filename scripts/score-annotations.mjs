// Scores `audit` on annotations with known answers, in repositories that are already cloned.
//
// CASES is JSON: { cases: [{ repo, commit, file, line, verdict: "right" | "wrong", expected?, fixedBy?, tagsUntil? }] }.
// `fixedBy` marks a value that the project's maintainers later changed. `tagsUntil` hides the tags made after that
// Unix time. CLONES has each repository, with its tags, as NAME or OWNER/NAME.
import { existsSync, readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { audit, InputError } from "../dist/tooling.js";
import { Scratch } from "./lib/scratch.mjs";

const [casesFile, clones] = process.argv.slice(2);
if (clones === undefined) {
  console.error("Usage: node scripts/score-annotations.mjs CASES CLONES");
  process.exit(2);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups.values();
}

function copyOf(repo) {
  const clone = [repo, basename(repo)].map((name) => resolve(clones, name)).find(existsSync);
  if (clone === undefined) throw new Error(`${clones} has no clone of ${repo}.`);
  const copy = Scratch.create(basename(repo));
  copy.git("clone", "--quiet", "--shared", "--no-checkout", clone, ".");
  return copy;
}

/** The findings in the cases' files, as they would have been on that day. */
async function findingsFor(copy, cases) {
  const [{ commit, tagsUntil = Infinity }] = cases;
  copy.git("fetch", "--quiet", "--tags");
  copy.git("checkout", "--quiet", "--force", commit);
  const later = copy
    .git("for-each-ref", "--format=%(creatordate:unix) %(refname:strip=2)", "refs/tags")
    .split("\n")
    .map((line) => line.split(" "))
    .filter(([time]) => Number(time) > tagsUntil);
  if (later.length > 0) copy.git("tag", "--delete", ...later.map(([, name]) => name));
  try {
    return (await audit({ cwd: copy.dir, paths: [...new Set(cases.map(({ file }) => file))] })).findings;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.log(`${cases[0].repo} at ${commit.slice(0, 7)}: ${error.message}`);
    return [];
  }
}

const results = [];
for (const inRepo of groupBy(JSON.parse(readFileSync(casesFile, "utf8")).cases, ({ repo }) => repo)) {
  const copy = copyOf(inRepo[0].repo);
  try {
    for (const cases of groupBy(inRepo, ({ commit, tagsUntil }) => `${commit} ${tagsUntil}`)) {
      const findings = await findingsFor(copy, cases);
      for (const one of cases)
        results.push({
          ...one,
          finding: findings.find(({ file, line }) => file === one.file && line === one.line),
        });
    }
  } finally {
    copy.remove();
  }
}

/** A label such as 2.3 means any 2.3.x. */
const agrees = ({ expected, finding }) => `${finding.expected}.0.0.`.startsWith(`${expected}.`);

for (const result of results) {
  const { repo, commit, file, line, verdict, expected, finding } = result;
  const place = `${repo} ${commit.slice(0, 7)} ${file}:${line}`;
  if (verdict === "right" && finding) console.log(`false alarm  ${place}: ${finding.message}`);
  else if (verdict === "wrong" && !finding)
    console.log(`missed       ${place}${result.fixedBy ? " (fixed)" : ""}`);
  else if (finding && expected !== undefined && !agrees(result))
    console.log(`other value  ${place}: ${finding.expected}, not ${expected}`);
}

function flagged(label, isCounted) {
  const counted = results.filter(isCounted);
  const { length } = counted.filter(({ finding }) => finding);
  console.log(`${label}: ${length} of ${counted.length} flagged`);
  return length;
}

const isLabelledWrong = ({ verdict, fixedBy }) => verdict === "wrong" && !fixedBy;
const falseAlarms = flagged("right", ({ verdict }) => verdict === "right");
flagged("wrong at the audited commit", (one) => isLabelledWrong(one) && !one.tagsUntil);
flagged("wrong when it was written", (one) => isLabelledWrong(one) && one.tagsUntil);
flagged("fixed by maintainers", ({ fixedBy }) => fixedBy);
process.exitCode = results.length > 0 && falseAlarms === 0 ? 0 : 1;
