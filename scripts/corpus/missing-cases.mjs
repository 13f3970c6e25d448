// Scores `audit --missing` on declarations that their maintainers annotated later.
//
// The file is JSON: [{ repo, commit, file, line, name, expected }]. `line` is the declaration's.
import { readFileSync } from "node:fs";
import { withCopy } from "./clones.mjs";
import { groupBy, reportOf } from "./product.mjs";

const LEAST_SHARE = 0.8;

/** Returns whether enough of them were found. */
export async function scoreMissingCases(casesFile, isChosen) {
  const all = JSON.parse(readFileSync(casesFile, "utf8")).filter(isChosen);
  const found = [];
  for (const [repo, inRepo] of groupBy(all, (one) => one.repo)) {
    await withCopy(repo, async (copy, goTo) => {
      for (const [commit, cases] of groupBy(inRepo, (one) => one.commit)) {
        goTo({ commit, tagsUntil: Number(copy.git("show", "--no-patch", "--format=%ct", commit)) });
        const paths = [...new Set(cases.map(({ file }) => file))];
        const { findings, refusal = "" } = await reportOf("audit", { cwd: copy.dir, paths, missing: true });
        for (const { file, line, name, expected } of cases) {
          const finding = findings.find(
            (one) => one.code === "annotation-missing" && one.file === file && one.line === line,
          );
          const agrees = `${finding?.expected}.0.0.`.startsWith(`${expected.replace(/(?:\.0)+$/, "")}.`);
          if (finding) found.push({ agrees });
          const text = finding
            ? `expects ${finding.expected ?? "no value"}, not ${expected}`
            : `missed. ${refusal}`;
          if (!agrees) console.log(`${repo} ${commit.slice(0, 7)} ${file}:${line} ${name}: ${text}`);
        }
      }
    });
  }
  const { length: same } = found.filter(({ agrees }) => agrees);
  console.log(`${found.length} of ${all.length} found, ${same} of them with the maintainers' value`);
  return all.length > 0 && found.length >= LEAST_SHARE * all.length;
}
