import assert from "node:assert/strict";
import { CLI, importHistory, Scratch } from "../lib/scratch.mjs";
import { medians, row, timeRun } from "./measure.mjs";

const tableOf = (rows) => `export const floors = {\n${rows.join("")}};\n`;
const rowOf = (index) => `  feature${index}: { since: "1.${index}.0", exempt: "generated" },\n`;

/** Each release adds a row, so no two tags share a table. */
function growingTable(size) {
  const rows = [];
  const commits = Array.from({ length: size }, (_, index) => {
    rows.push(rowOf(index));
    return { files: { "src/floors.ts": tableOf(rows) }, tag: `v1.${index}.0` };
  });
  const scratch = importHistory(Scratch.create().init(), commits);
  scratch.git("gc", "--quiet");
  return scratch;
}

export function benchFloors() {
  const projects = [growingTable(100), growingTable(1000)];
  try {
    for (const { dir } of projects)
      assert.match(timeRun(dir, [CLI]).stdout, /(\d+) released\)\. Proven against \1 tags/);
    const [small, large] = medians(
      7,
      projects.map(
        ({ dir }) =>
          () =>
            timeRun(dir, [CLI]),
      ),
    );
    console.log("Floors with no evidence");
    row("100 over 100 tags", small, "ms");
    row("1,000 over 1,000 / that", large / small, "×", { atMost: 10 });
  } finally {
    for (const project of projects) project.remove();
  }
}

const PACKAGES = 100;
const RELEASES = 50;

/** The packages take turns to release, and each gains a floor at every tenth release. */
function workspace() {
  const commits = [
    {
      files: {
        "package.json": JSON.stringify({
          private: true,
          workspaces: ["packages/*"],
        }),
      },
    },
  ];
  for (let minor = 0; minor < RELEASES; minor++) {
    const minors = Array.from({ length: minor + 1 }, (_, index) => index);
    for (let index = 0; index < PACKAGES; index++) {
      const [name, version] = [`part${index}`, `1.${minor}.0`];
      const files = {
        [`packages/${name}/package.json`]: JSON.stringify({ name, version }),
        [`packages/${name}/CHANGELOG.md`]: minors
          .map((at) => `## 1.${at}.0\n\n- Work on ${name}.\n\n`)
          .reverse()
          .join(""),
        [`packages/${name}/src/floors.ts`]: `// ${name}\n${tableOf(
          minors.filter((at) => at % 10 === 0).map(rowOf),
        )}`,
      };
      commits.push({ files, tag: `${name}@${version}` });
    }
  }
  const scratch = importHistory(Scratch.create().init(), commits);
  scratch.git("gc", "--quiet");
  return scratch;
}

export function benchWorkspace() {
  const root = workspace();
  try {
    assert.equal(timeRun(root.dir, [CLI]).stdout.match(/Proven against 50 tags/g).length, PACKAGES);
    const [one, all] = medians(7, [
      () => timeRun(root.path("packages/part50"), [CLI]),
      () => timeRun(root.dir, [CLI]),
    ]);
    console.log(`A workspace of ${PACKAGES} packages and ${PACKAGES * RELEASES} tags`);
    row("the guard in one package", one, "ms");
    row("the guard at the root / that", all / one, "×", { atMost: 10 });
  } finally {
    root.remove();
  }
}

const documented = (name, version) => `  /** @since ${version} */\n  public void ${name}() {}\n`;

function annotatedPackages(count) {
  const root = {
    "package.json": JSON.stringify({
      private: true,
      workspaces: ["packages/*"],
    }),
  };
  const releases = ["1.0.0", "1.1.0", "1.2.0"].flatMap((version, at, all) =>
    Array.from({ length: count }, (_, index) => ({
      files: {
        [`packages/part${index}/package.json`]: JSON.stringify({
          name: `part${index}`,
          version,
        }),
        [`packages/part${index}/Part.java`]: `class Part${index} {\n${all
          .slice(0, at + 1)
          .map((since, place) => documented(`step${place}`, since))
          .join("")}}\n`,
      },
      tag: `part${index}@${version}`,
    })),
  );
  return importHistory(Scratch.create().init(), [{ files: root }, ...releases]);
}

/** Each number is wrong too seldom to be a convention. */
function wrongAnnotations(count) {
  const members = Array.from({ length: count }, (_, at) => documented(`step${at}`, `1.${at % 300}.0`));
  const commits = Array.from({ length: 301 }, (_, minor) => ({
    files: {
      "Part.java": `class Part {\n${minor === 300 ? members.join("") : ""}}\n`,
    },
    tag: `v1.${minor}.0`,
  }));
  return importHistory(Scratch.create().init(), commits);
}

function growth(label, projects, status) {
  try {
    const [small, large] = medians(
      3,
      projects.map((one) => () => timeRun(one.dir, [CLI, "audit"], status)),
    );
    row(`${label} (${(small / 1000).toFixed(1)} s)`, large / small, "×", { atMost: 4.4 });
  } finally {
    for (const project of projects) project.remove();
  }
}

export function benchGrowth() {
  console.log("audit of four times as much");
  growth("500 packages / 125", [125, 500].map(annotatedPackages), 0);
  growth("6,000 wrong annotations in one class / 1,500", [1500, 6000].map(wrongAnnotations), 1);
}
