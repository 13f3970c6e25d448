// The tables of the manual that are made from the code. Each stands between <!-- NAME --> and <!-- /NAME -->.
import { FINDING_TITLES } from "../../dist/reporters/finding.js";
import { EXCEPTIONS } from "../../dist/rule/annotations/exceptions.js";

const table = (rows) =>
  [rows[0], rows[0].map(() => "---"), ...rows.slice(1)].map((row) => `| ${row.join(" | ")} |`).join("\n");

const TABLES = {
  findings: table([
    ["Code", "Means"],
    ...Object.entries(FINDING_TITLES).map(([code, title]) => [`\`${code}\``, title]),
  ]),
  exceptions: table([
    ["Exception", "The number may be meant, since", "Needed by"],
    ...EXCEPTIONS.map(({ id, sentence, repository }) => [`\`${id}\``, sentence, repository]),
  ]),
};

export function withTables(page) {
  return page.replace(
    /<!-- (\w+) -->\n[^]*?<!-- \/\1 -->/g,
    (_all, name) => `<!-- ${name} -->\n\n${TABLES[name]}\n\n<!-- /${name} -->`,
  );
}
