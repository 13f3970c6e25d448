// Runs the built product on public repositories. docs/architecture.md describes the options.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { compareFindings, resultOf } from "./findings.mjs";
import { scoreKnownCases } from "./known-cases.mjs";
import { scoreKnownDeadlines } from "./known-deadlines.mjs";
import { scoreMissingCases } from "./missing-cases.mjs";
import { replayPullRequests } from "./pull-requests.mjs";
import { replayStamps } from "./stamps.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    update: { type: "boolean" },
    "held-out": { type: "boolean" },
    replay: { type: "boolean" },
    each: { type: "string", default: "12" },
    seed: { type: "string", default: "1" },
    stamps: { type: "boolean" },
    cases: { type: "string" },
    deadlines: { type: "string" },
    missing: { type: "string" },
  },
});
const isChosen = ({ repo }) => positionals.length === 0 || positionals.some((name) => repo.includes(name));
const list = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8")).filter(isChosen);

const passed = [];
if (values.cases !== undefined) passed.push(await scoreKnownCases(values.cases, isChosen));
else if (values.deadlines !== undefined) passed.push(await scoreKnownDeadlines(values.deadlines, isChosen));
else if (values.missing !== undefined) passed.push(await scoreMissingCases(values.missing, isChosen));
else if (values.replay)
  passed.push(
    await replayPullRequests(list(values["held-out"] ? "held-out.json" : "repositories.json"), values),
  );
else if (values.stamps)
  for (const entry of list("repositories.json").filter(({ stamps }) => stamps))
    passed.push(await replayStamps(entry));
else if (values["held-out"])
  for (const entry of list("held-out.json")) {
    console.log([entry.repo, ...(await resultOf(entry))].join("\n  "));
    passed.push(true);
  }
else for (const entry of list("repositories.json")) passed.push(await compareFindings(entry, values));

if (passed.length === 0) console.error("No repository matches.");
process.exitCode = passed.length > 0 && passed.every(Boolean) ? 0 : 1;
