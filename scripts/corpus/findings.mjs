// Compares what the product says of each pinned repository with what is committed in expected/.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { folderName, withCopy } from "./clones.mjs";
import { groupBy, reportOf } from "./product.mjs";

const FLOORS = 5;

/** One line for each finding of `audit`, and one for each exception that spared an annotation. */
async function auditLines(copy) {
  const { findings, notices, refusal, newest, annotations, sources } = await reportOf("audit", copy);
  if (refusal) return [`audit refuses: ${refusal}`];
  const exceptions = notices.flatMap((text) => /\(exception: ([\w-]+)\)/.exec(text)?.[1] ?? []);
  return [
    `newest ${newest}. ${sources ?? ""}`.trim(),
    `${annotations.proven} of ${annotations.total} annotations proven`,
    ...[...groupBy(exceptions, String)].map(([id, { length }]) => `exception ${id}: ${length}`).sort(),
    ...findings.map(({ file, line, code, expected = "?" }) => `${file}:${line} ${code} ${expected}`),
  ];
}

/** The first release of a few files, as the guard gives it for a pending floor with that file as its evidence. */
async function floorLines(copy, config) {
  const files = copy.git("ls-files", "-z").split("\0").filter(Boolean);
  const chosen = Array.from(
    { length: FLOORS },
    (_, at) => files[Math.floor(((at + 0.5) * files.length) / FLOORS)],
  );
  const rows = chosen.map((file) => [file, { since: "next", exempt: "has evidence", evidence: { file } }]);
  copy.write({
    "corpus-floors.json": Object.fromEntries(rows),
    "release-floors.json": { ...config, table: "corpus-floors.json" },
  });
  const { findings, refusal } = await reportOf("check", copy);
  if (refusal) return [`the guard refuses: ${refusal}`];
  return chosen.map(
    (file) => `floor ${file} ${findings.find(({ floor }) => floor === file)?.expected ?? "?"}`,
  );
}

export function resultOf(entry) {
  return withCopy(entry.repo, async (copy, goTo) => {
    goTo(entry);
    copy.write({ "release-floors.json": entry.config ?? {} });
    return [...(await auditLines(copy)), ...(await floorLines(copy, entry.config))];
  });
}

/** Prints the difference, and returns whether there is none. */
export async function compareFindings(entry, { update }) {
  const file = new URL(`expected/${folderName(entry.repo)}.txt`, import.meta.url);
  const expected = existsSync(file) ? readFileSync(file, "utf8").trimEnd().split(/\r?\n/) : [];
  const actual = await resultOf(entry);
  const difference = [
    ...expected.filter((line) => !actual.includes(line)).map((line) => `  - ${line}`),
    ...actual.filter((line) => !expected.includes(line)).map((line) => `  + ${line}`),
  ];
  console.log([`${entry.repo}${difference.length === 0 ? ": as expected" : ""}`, ...difference].join("\n"));
  if (update) writeFileSync(file, `${actual.join("\n")}\n`);
  return update || difference.length === 0;
}
