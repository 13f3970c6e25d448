// Scores the changelog reader on a folder of real changelogs: one sub-folder each, with an expected.json.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { carriesKeyword, parseChangelog } from "../dist/tooling.js";

// A probe whose answer we disagree with is still run and counted, but does not fail the script.
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { disputed: { type: "string", multiple: true, default: [] } },
});
const [corpus] = positionals;
if (corpus === undefined) {
  console.error("Usage: node scripts/score-changelogs.mjs FOLDER [--disputed SUBFOLDER:KEYWORD]...");
  process.exit(2);
}

const cases = readdirSync(corpus).filter((name) => existsSync(join(corpus, name, "expected.json")));
const score = { lists: 0, probes: 0, allProbes: 0, disputed: 0 };

for (const name of cases) {
  const expected = JSON.parse(readFileSync(join(corpus, name, "expected.json"), "utf8"));
  const releases = parseChangelog(readFileSync(join(corpus, name, expected.file), "utf8"), {
    name: expected.package,
  });
  const notes = new Map(releases.map((release) => [release.version, release.notes]));
  const counts = (version) => !expected.either?.includes(version);
  const missing = expected.releases.filter((version) => counts(version) && !notes.has(version));
  const extra = [...notes.keys()].filter(
    (version) => counts(version) && !expected.releases.includes(version),
  );
  if (missing.length + extra.length === 0) score.lists++;
  else console.log(`${name}: missing [${missing.join(", ")}], extra [${extra.join(", ")}]`);

  for (const { version, keyword, found, why } of expected.probes) {
    score.allProbes++;
    if (carriesKeyword(notes.get(version) ?? "", keyword) === found) score.probes++;
    else {
      const isDisputed = values.disputed.includes(`${name}:${keyword}`);
      if (isDisputed) score.disputed++;
      console.log(
        `${isDisputed ? "disputed: " : ""}${name}: "${keyword}" should ${found ? "" : "not "}be in ${version} (${why})`,
      );
    }
  }
}

console.log(
  `release lists: ${score.lists}/${cases.length}, keyword probes: ${score.probes}/${score.allProbes}`,
);
process.exitCode =
  cases.length > 0 && score.lists === cases.length && score.probes + score.disputed === score.allProbes
    ? 0
    : 1;
