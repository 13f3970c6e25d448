import { expect, test } from "vitest";
import { preview } from "../../src/tooling.js";
import { clone, json, packageJson, release, released, repository, table, verdicts } from "../helpers.js";

function pullRequest(message, files = {}) {
  const project = released(files);
  project.git("switch", "--create", "feature");
  return project.commit(message, table({ zip: "next" }));
}

test("it renders the coming notes, plans the cut and writes nothing", () => {
  const project = pullRequest("feat: read zip files (#12)");
  expect(json(project, ["preview"])).toMatchObject({
    status: 0,
    release: "1.5.0",
    notes: expect.stringMatching(/### Features\n\n\* read zip files \(#12\)/),
    changes: [{ from: "next", to: "1.5.0" }],
  });
  expect(json(project, ["preview", "--release", "2.0.0"]).changes).toMatchObject([{ to: "2.0.0" }]);
  expect(project.git("status", "--porcelain")).toBe("");
});

test.each([
  [
    "chore: read zip files",
    undefined,
    /Commit \w{7} "chore: read zip files" has the word, but the notes leave out its type, chore/,
  ],
  ["Read zip files", undefined, /not a conventional commit/],
  ["feat: read archives\n\nSuch as zip.", undefined, /only in its body/],
  ["feat: read archives", undefined, /"feat: read archives" added the floor/],
  ["feat: read zip files", "feat: archives", /the squash replaces it with "feat: archives"/],
  ["wip", "docs: zip", /The squash title "docs: zip" has the word, but the notes leave out its type/],
])("it names what hides the word in %j, squashed as %j", async (message, subject, why) => {
  const report = await preview({ cwd: pullRequest(message).dir, subject });
  expect(verdicts(report)).toEqual(["keyword-missing zip"]);
  expect(report.findings[0].message).toMatch(why);
});

test("a squash title can bring the word, and an empty one is no squash", async () => {
  expect((await preview({ cwd: pullRequest("wip").dir, subject: "feat: zip" })).ok).toBe(true);
  expect((await preview({ cwd: pullRequest("feat: zip").dir, subject: "" })).ok).toBe(true);
});

test("commits that are already released do not count", async () => {
  const project = released().commit("feat: zip");
  project.git("tag", "v1.4.1");
  expect((await preview(project.commit("feat: more", table({ zip: "next" })))).ok).toBe(false);
});

test.each([
  [{ name: "conventionalcommits", types: [{ type: "chore", section: "Upkeep" }] }, /### Upkeep\n\n\* zip/, 0],
  ["angular", /^# 1\.5\.0/, 1],
])("it uses the preset that the release-it config names: %j", (preset, notes, status) => {
  const config = { plugins: { "@release-it/conventional-changelog": { preset } } };
  const project = pullRequest("chore: zip", { ".release-it.json": config }).link(
    "@release-it/conventional-changelog",
  );
  expect(json(project, ["preview"])).toMatchObject({ status, notes: expect.stringMatching(notes) });
});

test("without the commits, the base or the preset, it is an error", async () => {
  const project = pullRequest("feat: zip");
  await expect(preview(clone(project, "--depth=1"))).rejects.toThrow(/git fetch --unshallow/);
  await expect(preview({ cwd: project.dir, subject: "a", base: "--all" })).rejects.toThrow(/is not a branch/);
  project.write({
    ".release-it.json": { plugins: { "@release-it/conventional-changelog": { preset: "nonesuch" } } },
  });
  await expect(preview(project)).rejects.toThrow(/could not be rendered.*nonesuch/);
});

test.each([
  [{ ".releaserc.json": {} }, "feat!: zip", /this preset cannot read the "!"/, /drop the "!"/],
  [{ ".release-it.json": {} }, "Archives\n\nSuch as zip.", /only in its body/, /as a commit whose subject/],
])("its advice suits the tool: %j", async (files, message, why, fix) => {
  expect((await preview(pullRequest(message, files))).findings).toMatchObject([
    { message: expect.stringMatching(why), fix: expect.stringMatching(fix) },
  ]);
});

test.each(["feat: zip", "feat: archives"])(
  "the row of a reverted %j is to be deleted or held",
  async (subject) => {
    const project = pullRequest(subject).commit(`Revert "${subject}"`);
    expect((await preview(project)).findings).toMatchObject([
      {
        message: expect.stringContaining(`"${subject}" was reverted`),
        fix: expect.stringMatching(/^delete its row, or .*hold/),
      },
    ]);
  },
);

test("but one that came with a second try is to be announced", async () => {
  const project = pullRequest("feat: zip");
  project.git("revert", "--no-edit", "HEAD");
  project.commit("feat: archives", table({ zip: "next" }));
  expect((await preview(project)).findings[0].message).toContain(`"feat: archives" added the floor`);
});

test("a floor that the base already has is a notice, until the branch changes it or adds its own", async () => {
  const project = released(table({ zip: "next" }));
  project.git("switch", "--create", "feature");
  const options = { cwd: project.commit("fix: typo").dir, base: "main", subject: "fix: typo" };
  expect(await preview(options)).toMatchObject({
    ok: true,
    floors: [{ status: "pending" }],
    notices: [expect.stringMatching(/do not mention "zip"[^]*already on main/)],
  });
  expect(json(project, ["preview"], { GITHUB_BASE_REF: "main" }).status).toBe(0);
  expect((await preview(project)).ok).toBe(false);
  project.write(table({ zip: "next", tar: "next" }));
  expect(verdicts(await preview(options))).toEqual(["keyword-missing tar"]);
  project.write(table({ zip: { since: "next", keyword: "zap" } }));
  expect(verdicts(await preview(options))).toEqual(["keyword-missing zip"]);
});

test("a branch that is behind plans the release after its base's", async () => {
  const project = pullRequest("fix: zip", { ".release-it.json": {} });
  project.git("switch", "main");
  release(project, "1.5.0").git("switch", "feature");
  expect(await preview({ cwd: project.dir, base: "main" })).toMatchObject({ ok: true, release: "1.5.1" });
});

test("a package's preview reads only its own commits, in a treeless clone too", async () => {
  const project = repository({ "README.md": "" });
  const core = project.sub("core").write({ ...packageJson("1.4.0", { name: "core" }), ...table() });
  project.commit("chore: core").git("tag", "core@1.4.0");
  core.write(table({ zip: "next" }));
  project
    .commit("fix: zip")
    .commit("feat: other", { "README.md": "a" })
    .commit("fix: more", { "core/a": "" });
  project.git("config", "uploadpack.allowFilter", "true");
  expect(json(clone(project, "--filter=tree:0"), ["preview", "--cwd", "core"])).toMatchObject({
    status: 0,
    release: "1.4.1",
    notes: expect.not.stringContaining("other"),
  });
});
