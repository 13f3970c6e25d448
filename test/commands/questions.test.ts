import { describe, expect, test } from "vitest";
import { importHistory } from "../../scripts/lib/scratch.mjs";
import { list, since } from "../../src/tooling.js";
import { history, java, js } from "../claims/annotations/history.js";
import { clone, folder, json, table } from "../helpers.js";

const row = (pin, more = {}) => ({ since: pin, exempt: "x", ...more });

describe("list", () => {
  const project = () =>
    history({
      "1.0.0": table(),
      "1.1.0": { ...table({ zip: row("1.1.0") }), "a.js": js({ open: "1.1" }) },
      "1.2.0": {
        ...table({ zip: row("1.1.0", { deprecated: "1.2.0", removeBy: "2.0.0" }) }),
        "b.js": js({ shut: "1.1.0" }),
      },
      main: {
        ...table({
          zip: row("1.1.0", { deprecated: "1.2.0", removeBy: "2.0.0" }),
          tar: { since: "next", keyword: "a|`b` <i>" },
        }),
        "c.js": js({ soon: "1.3", later: "TODO", vague: "ever" }),
      },
    });
  const brief = ({ claims }) =>
    claims.map(({ version, kind, name, role, status }) => [version, kind, name, role, status].join(" "));

  test("gives every claim under its release, newest first, and exits 0 on a wrong one", () => {
    const report = json(project(), ["list"]);
    expect([report.status, ...brief(report)]).toEqual([
      0,
      "next floor tar added pending",
      "next annotation later added pending",
      "1.3.0 annotation soon added pending",
      "1.2.0 floor zip deprecated proven",
      "1.1.0 floor zip added proven",
      "1.1.0 annotation open added proven",
      "1.1.0 annotation shut added wrong",
      "ever annotation vague added unjudged",
    ]);
    expect(report.claims.at(-2)).toMatchObject({
      file: "b.js",
      line: 1,
      reason: expect.stringContaining("first shipped in 1.2.0"),
    });
  });

  test("a path or a release narrows it", async () => {
    const { dir: cwd } = project();
    const names = async (options) => (await list({ cwd, ...options })).claims?.map(({ name }) => name);
    expect(await names({ paths: ["a.js"] })).toEqual(["open"]);
    expect(await names({ release: "1.1" })).toEqual(["zip", "open", "shut"]);
    expect(await names({ release: "next" })).toEqual(["tar", "later", "soon"]);
  });

  test("a workspace's root, which has no releases, draws no notice", async () => {
    const files = {
      "package.json": JSON.stringify({ private: true, workspaces: ["core"] }),
      "core/package.json": JSON.stringify({ name: "core", version: "1.0.0" }),
      "core/a.js": js({ open: "1.0.0" }),
    };
    const { dir: cwd } = importHistory(folder().init(), [{ files, tag: "core@1.0.0" }]);
    expect(await list({ cwd })).toMatchObject({ notices: [], proven: true, claims: [{ name: "open" }] });
    expect(await list({ cwd, release: "next" })).toMatchObject({ notices: [], claims: [] });
  });

  test("its Markdown keeps text as text, and does not change when lines move", () => {
    const repo = project();
    const page = () => repo.cli(["list", "--format", "markdown"]).stdout;
    const before = page();
    expect(before).toContain("| `zip` | 1.1.0 | deprecated |  |  | deprecated in 1.2.0, to go by 2.0.0 |");
    expect(before).toContain("| `tar` | next | pending | ``a\\|`b` <i>`` |  |  |");
    expect(before).toContain("## 1.1.0\n\n- Added `open` in `a.js`\n");
    repo.commit("docs: page", { "new.md": before, "a.js": `\n\n${js({ open: "1.1" })}` });
    expect(page()).toBe(before);
    expect(repo.cli(["audit", "--format", "markdown"]).status).toBe(2);
  });
});

describe("since", () => {
  const zip = (...members) =>
    java("Zip", Object.fromEntries(members.map((member) => [`public void ${member}`, ""])));
  const project = () =>
    importHistory(folder().init(), [
      { files: { "Zip.java": zip("open()"), ...table(), "a.rb": "flaky(1)\n" }, tag: "v1.0.0" },
      { files: { "Zip.java": zip("open()", "read(int n)"), "a.rb": "def flaky(a)\nend\n" }, tag: "v1.1.0" },
      {
        files: { "Zip.java": null, "src/Zip.java": zip("open()", "read(int n)", "read(long n)"), "a.rb": "" },
        tag: "v1.2.0",
      },
      {
        files: {
          "a.rb": "def flaky(a)\nend\nflaky(2)\n",
          "b.js": js({ fix: "" }),
          ...table({ tar: row("1.3.0") }),
        },
        tag: "v1.3.0",
      },
      { files: { "b.js": js({ fix: "" }) }, branch: "old", from: 2, tag: "v1.1.1" },
      { files: { "c.js": js({ fresh: "" }) } },
    ]);

  test("finds floors, declarations and texts", async () => {
    const { dir: cwd } = project();
    const answers = async (options) =>
      (await since({ cwd, ...options })).matches?.map((one) =>
        [one.name, one.since, ...one.backports, ...one.gaps.map((gap) => `not ${gap}`)].join(" "),
      );
    expect(await answers({ name: "Zip.read" })).toEqual(["Zip.read(int) 1.1.0", "Zip.read(long) 1.2.0"]);
    expect(await answers({ name: "Zip#read(long)" })).toEqual(["Zip.read(long) 1.2.0"]);
    expect(await answers({ name: "flaky" })).toEqual(["flaky 1.3.0 not 1.2.0"]);
    expect(await answers({ name: "fix" })).toEqual(["fix 1.3.0 1.1.1"]);
    expect(await answers({ name: "fresh" })).toEqual(["fresh next"]);
    expect(await answers({ name: "tar" })).toEqual(["tar 1.3.0"]);
    expect(await answers({ text: "read(int" })).toEqual(["read(int 1.1.0"]);
    expect(await answers({ text: "read(int", file: "src/Zip.java" })).toEqual(["read(int 1.1.0"]);
  });

  test("shows the releases, offers the nearest name, and needs the tags", () => {
    const repo = project();
    expect(repo.cli(["since", "fix"]).stdout).toMatch(
      /b\.js:1\n +fix is in every release from 1\.3\.0 on\.[^]*1\.2\.0 +lacks it\n +1\.3\.0 +carries it/,
    );
    expect(json(repo, ["since", "open"]).matches).toEqual([
      { name: "Zip.open()", file: "src/Zip.java", line: 4, since: "1.0.0" },
    ]);
    expect(repo.cli(["since", "Zip.raed"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("The nearest is Zip.read."),
    });
    expect(repo.cli(["since", "--text", "nowhere"]).status).toBe(1);
    expect(clone(repo, "--depth=1").cli(["since", "fix"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("shallow"),
    });
  });

  test("dates a re-export, and each of two declarations on one line", async () => {
    const index = (names, constants) => ({
      "index.ts": `// tar is to come\nexport { ${names} } from "core";\nexport const ${constants};\n`,
    });
    const { dir: cwd } = history({
      "1.0.0": {},
      "1.1.0": index("zip", "low = 1"),
      "1.2.0": index("zip, tar", "low = 1, high = 2"),
    });
    const dates: unknown[] = [];
    for (const name of ["zip", "tar", "low", "high"])
      dates.push((await since({ cwd, name })).matches?.[0].since);
    expect(dates).toEqual(["1.1.0", "1.2.0", "1.1.0", "1.2.0"]);
  });

  test("dates nothing across an untagged release", async () => {
    const repo = history({
      "1.0.0": {},
      "1.2.0": { "a.js": js({ f: "" }), "CHANGELOG.md": "## 1.2.0\n\n## 1.1.0\n\n## 1.0.0\n" },
    });
    expect(await since({ cwd: repo.dir, name: "f" })).toMatchObject({
      proven: false,
      matches: [{ since: null }],
    });
  });
});
