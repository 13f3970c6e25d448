// Scores `audit --deadlines` on promised removals with known answers.
//
// The file is JSON: { cases: [{ repo, commit, file, line, verdict: "overdue" | "not-due" | "not-a-promise" }] }.
// `line` has the version. Each commit is judged with the tags that were made up to a day after it.
import { readFileSync } from "node:fs";
import { withCopy } from "./clones.mjs";
import { groupBy, reportOf } from "./product.mjs";

const DAY = 86_400;

/** Returns whether there was no false alarm. */
export async function scoreKnownDeadlines(casesFile, isChosen) {
  const results = [];
  const all = JSON.parse(readFileSync(casesFile, "utf8")).cases.filter(isChosen);
  for (const [repo, inRepo] of groupBy(all, (one) => one.repo)) {
    await withCopy(repo, async (copy, goTo) => {
      for (const [commit, cases] of groupBy(inRepo, (one) => one.commit)) {
        goTo({ commit, tagsUntil: Number(copy.git("log", "-1", "--format=%ct", commit)) + DAY });
        const { findings, refusal = "" } = await reportOf("audit", { cwd: copy.dir, deadlines: true });
        const overdue = findings.filter(({ code }) => code === "removal-overdue");
        for (const { file, line, verdict } of cases) {
          const isFlagged = overdue.some((finding) => finding.file === file && finding.line === line);
          results.push({ verdict, isFlagged });
          if (isFlagged !== (verdict === "overdue"))
            console.log(
              `${repo} ${commit.slice(0, 7)} ${file}:${line}: ${isFlagged ? "false alarm" : "missed"}. ${refusal}`.trim(),
            );
        }
      }
    });
  }
  for (const [verdict, set] of groupBy(results, (one) => one.verdict))
    console.log(`${verdict}: ${set.filter(({ isFlagged }) => isFlagged).length} of ${set.length} flagged`);
  return results.length > 0 && !results.some(({ verdict, isFlagged }) => isFlagged && verdict !== "overdue");
}
