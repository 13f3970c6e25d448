// The steps that init prints, around release-please's own library: a release has every pin stamped, or the job fails.
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { check, cut, init } from "../../src/tooling.js";
import { changelog, IS_WINDOWS, packageJson, repository } from "../helpers.js";
import { crate } from "../releases/helpers.js";
import { pinAt } from "./helpers.js";
import { openReleasePullRequests } from "./release-please-bot.js";

const LOG = changelog({ "1.4.0": "Start." });
const GO = { "go.mod": "module acme\n" };
const PENDING = { "floors.json": { zip: { since: "next", keyword: "zip" } } };

const configured = (
  options,
  released: object = { ".": "1.4.0" },
  [config, manifest] = ["release-please-config.json", ".release-please-manifest.json"],
) => ({
  [config]: { "include-component-in-tag": false, packages: { ".": options } },
  [manifest]: released,
});

async function adopted(files, inputs, isFirst) {
  const action = { uses: "googleapis/release-please-action@v4", id: "release", with: inputs };
  const project = repository({
    ...files,
    "floors.json": {},
    ".github/workflows/release.yml": { jobs: { release: { steps: [action] } } },
  }).link();
  if (!isFirst) project.git("tag", "v1.4.0");
  const printed = (await init(project)).notices.find((notice) => notice.includes("these steps")) ?? "";
  const steps = parse(printed.replace(/.*\n/, "")).filter(({ name }) => name);
  const [before, afterTag, stamp] = steps.map(
    ({ run }) =>
      (prs = []) =>
        project.run("bash", ["-e", "-c", run], {
          PRS: JSON.stringify(prs),
          GITHUB_REF_NAME: "main",
          RUNNER_TEMP: project.parent,
        }).status,
  );
  project.commit("feat: zip", PENDING).addRemote();
  const merge = ({ headBranchName }) => {
    project.git("merge", "--squash", `origin/${headBranchName}`);
    return project.commit("chore(main): release").git("rev-parse", "HEAD");
  };
  /** The job's status. The bot tags the merge, wherever the branch has gone since. */
  const release = (commit, { version }) =>
    before() || (project.git("tag", `v${version}`, commit), afterTag());
  return { project, stamp, merge, release };
}

describe.skipIf(IS_WINDOWS)("in a shell", () => {
  test.each([
    ["node", { ...packageJson("1.4.0"), ...LOG, ...configured({ "release-type": "node" }) }, {}, "1.5.0"],
    ["go, which changes only the changelog", { ...GO, ...LOG }, { "release-type": "go" }, "1.5.0"],
    [
      "skip-changelog",
      { ...GO, ...configured({ "release-type": "go", "skip-changelog": true }) },
      {},
      "1.5.0",
    ],
    [
      "a config and a manifest in another place",
      {
        ...GO,
        ...LOG,
        ...configured({ "release-type": "go" }, undefined, ["ci/config.json", "ci/versions.json"]),
      },
      { "config-file": "ci/config.json", "manifest-file": "ci/versions.json" },
      "1.5.0",
    ],
    [
      "a first release that changes no version",
      { "Cargo.toml": crate("acme", "0.1.0"), ...configured({ "release-type": "rust" }, {}) },
      {},
      "0.1.0",
    ],
  ])("%s", async (_name, files, inputs, version) => {
    const { project, stamp, merge, release } = await adopted(files, inputs, version === "0.1.0");
    const [pullRequest] = await openReleasePullRequests(project, inputs);
    const start = project.git("rev-parse", "HEAD");

    // Merged before it was stamped, and then once more after another push.
    const unstamped = merge(pullRequest);
    expect(release(unstamped, pullRequest)).toBe(1);
    project.git("restore", ".");
    project.commit("docs: more");
    expect(release(unstamped, pullRequest)).toBe(1);
    project.git("reset", "--hard", start);
    project.git("update-ref", "-d", `refs/tags/v${version}`);

    expect([stamp([pullRequest]), project.git("branch", "--show-current")]).toEqual([0, "main"]);
    expect(pinAt(project, pullRequest.headBranchName, "floors.json")).toBe(version);
    expect(release(merge(pullRequest), pullRequest)).toBe(0);
    expect(await check(project)).toMatchObject({ ok: true, proven: true, floors: [{ since: version }] });
  });
});

test("a release pull request that shows no version fails while a floor is pending", async () => {
  const project = repository({ ...GO, "floors.json": {} });
  project.git("tag", "v1.4.0");
  project.commit("feat: zip", PENDING).git("switch", "--create", "release-please--branches--main");
  await expect(cut({ cwd: project.commit("chore: release").dir, ifBumped: true })).rejects.toThrow(
    /would ship zip unstamped/,
  );
});
