// Scores the built command line, with no config, on a list of projects whose releases are known. docs/releases.md
// describes the list.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Scratch } from "./lib/scratch.mjs";

const [list, clones] = process.argv.slice(2);
if (clones === undefined) {
  console.error("Usage: node scripts/score-projects.mjs LIST.json FOLDER_OF_CLONES");
  process.exit(2);
}

/** The guard's report on a table with one floor for each file, which is that floor's evidence. */
function guard(project, files, pinOf) {
  const rows = Object.keys(files).map((file, at) => [
    `floor${at}`,
    { since: pinOf(file), exempt: "scored by its evidence", evidence: { file } },
  ]);
  const { stdout } = project.write({ "floors.json": Object.fromEntries(rows) }).cli(["--format", "json"]);
  return JSON.parse(stdout);
}

/** Each answer that differs from the truth. It is `wrong` when the tool stood behind it, and else only missing. */
function faultsIn(project, { newest, files }) {
  const truthful = guard(project, files, (file) => files[file]);
  if (truthful.error) return [{ wrong: false, text: truthful.error.message }];
  const pending = guard(project, files, () => "next");
  const faults = truthful.findings.map(({ message }) => ({ wrong: true, text: `false alarm: ${message}` }));
  const isProven = truthful.floors.some(({ proven }) => proven);
  if (truthful.newest !== newest)
    faults.push({ wrong: isProven, text: `the newest is ${newest}, not ${truthful.newest}` });
  for (const [at, [file, first]] of Object.entries(files).entries()) {
    const { expected } = pending.findings.find(({ floor }) => floor === `floor${at}`) ?? {};
    const isAsserted = expected !== undefined || pending.floors[at].proven;
    if (expected !== first)
      faults.push({ wrong: isAsserted, text: `${file} came in ${first}, not ${expected ?? "next"}` });
    else if (!truthful.floors[at].proven) faults.push({ wrong: false, text: `${file} is not proven` });
  }
  if (faults.length > 0 && !isProven) faults.push({ wrong: false, text: truthful.notices.join(" ") });
  return faults;
}

const scores = new Map();
for (const entry of JSON.parse(readFileSync(list, "utf8"))) {
  const { repository, commit, folder = ".", set = "all" } = entry;
  const clone = resolve(clones, repository.replace("/", "+"));
  if (!existsSync(clone)) throw new Error(`${clone} is missing. Clone ${repository} there, with its tags.`);
  const scratch = Scratch.create();
  try {
    scratch.git("clone", "--quiet", "--shared", "--no-checkout", clone, ".");
    scratch.git("checkout", "--quiet", "--detach", commit);
    const faults = faultsIn(scratch.sub(folder), entry);
    const verdict = faults.length === 0 ? "right" : faults.some(({ wrong }) => wrong) ? "wrong" : "unproven";
    const score = scores.get(set) ?? { right: 0, unproven: 0, wrong: 0 };
    scores.set(set, { ...score, [verdict]: score[verdict] + 1 });
    console.log(`${verdict.padEnd(9)}${join(repository, folder)}`);
    for (const { text } of faults) console.log(`           ${text.replaceAll("\n", " ")}`);
  } finally {
    scratch.remove();
  }
}

for (const [set, { right, unproven, wrong }] of scores) {
  const total = right + unproven + wrong;
  console.log(`${set}: ${right}/${total} right, ${unproven} unproven, ${wrong} wrong but proven`);
  if (wrong > 0 || right < 0.95 * total) process.exitCode = 1;
}
