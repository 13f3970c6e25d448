// Scores `audit` on annotations with known answers.
//
// The file is JSON: { cases: [{ repo, commit, file, line, verdict: "right" | "wrong", expected?, fixedBy?, tagsUntil? }] }.
// `fixedBy` marks a value that the project's maintainers later changed.
import { readFileSync } from "node:fs";
import { withCopy } from "./clones.mjs";
import { groupBy, reportOf } from "./product.mjs";

const SETS = {
  right: ({ verdict }) => verdict === "right",
  "wrong at the audited commit": (one) => one.verdict === "wrong" && !one.fixedBy && !one.tagsUntil,
  "wrong when it was written": (one) => one.verdict === "wrong" && !one.fixedBy && one.tagsUntil,
  "fixed by maintainers": ({ fixedBy }) => fixedBy,
};

/** What is amiss with the audit's answer to one case. A label such as 2.3 means any 2.3.x. */
function complaint({ verdict, expected, finding, notice = "" }) {
  if (verdict === "right") return finding && `false alarm: ${finding.message}`;
  if (finding === undefined) return `missed. ${notice}`;
  const agrees = expected === undefined || `${finding.expected}.0.0.`.startsWith(`${expected}.`);
  return agrees ? undefined : `expects ${finding.expected ?? "no value"}, not ${expected}`;
}

/** Returns whether there was no false alarm. */
export async function scoreKnownCases(casesFile, isChosen) {
  const results = [];
  const all = JSON.parse(readFileSync(casesFile, "utf8")).cases.filter(isChosen);
  for (const [repo, inRepo] of groupBy(all, (one) => one.repo)) {
    await withCopy(repo, async (copy, goTo) => {
      for (const cases of groupBy(inRepo, ({ commit, tagsUntil }) => `${commit} ${tagsUntil}`).values()) {
        goTo(cases[0]);
        const paths = [...new Set(cases.map(({ file }) => file))];
        const { findings, notices, refusal } = await reportOf("audit", {
          cwd: copy.dir,
          paths,
          unjudged: true,
        });
        for (const one of cases) {
          const place = `${one.file}:${one.line}`;
          const finding = findings.find(({ file, line }) => `${file}:${line}` === place);
          const notice =
            refusal ?? notices.find((text) => text.startsWith(`${place}:`))?.slice(place.length + 2);
          results.push({ ...one, finding });
          const text = complaint({ ...one, finding, notice });
          if (text)
            console.log(
              `${repo} ${one.commit.slice(0, 7)} ${place}${one.fixedBy ? " (fixed)" : ""}: ${text}`,
            );
        }
      }
    });
  }
  for (const [label, isInSet] of Object.entries(SETS)) {
    const set = results.filter(isInSet);
    console.log(`${label}: ${set.filter(({ finding }) => finding).length} of ${set.length} flagged`);
  }
  return results.length > 0 && !results.some((one) => SETS.right(one) && one.finding);
}
