// release-please's own library, with a local repository in the place of GitHub.
import { posix } from "node:path";
import { Errors, Manifest, setLogger } from "release-please";

setLogger({ error() {}, warn() {}, info() {}, debug() {}, trace() {} });

const lines = (text) => text.split("\n").filter(Boolean);

function localScm(project) {
  const files = lines(project.git("ls-tree", "-r", "--name-only", "main"));
  const has = (path) => files.includes(posix.normalize(path));
  const read = (path) => {
    if (!has(path)) throw new Errors.FileNotFoundError(path);
    return `${project.git("show", `main:${posix.normalize(path)}`)}\n`;
  };
  return {
    read,
    has,
    repository: { owner: "acme", repo: "acme", defaultBranch: "main" },
    getFileJson: async (path) => JSON.parse(read(path)),
    getFileContentsOnBranch: async (path) => ({ parsedContent: read(path) }),
    findFilesByFilenameAndRef: async (name) => files.filter((file) => posix.basename(file) === name),
    async *releaseIterator() {
      for (const tagName of lines(project.git("tag")))
        yield { tagName, sha: project.git("rev-parse", tagName) };
    },
    async *tagIterator() {},
    async *pullRequestIterator() {},
    async *mergeCommitIterator() {
      for (const sha of lines(project.git("rev-list", "--topo-order", "main"))) {
        const changed = project.git("show", "--format=", "--name-only", "--first-parent", sha);
        yield { sha, message: project.git("log", "-1", "--format=%B", sha), files: lines(changed) };
      }
    },
  };
}

/** Commits each release pull request on its branch, pushes it, and returns what the action puts in its `prs` output. */
export async function openReleasePullRequests(project, inputs = {}) {
  const scm = localScm(project);
  const manifest = inputs["release-type"]
    ? await Manifest.fromConfig(scm as never, "main", { releaseType: inputs["release-type"] })
    : await Manifest.fromManifest(scm as never, "main", inputs["config-file"], inputs["manifest-file"]);
  return (await manifest.buildPullRequests()).map(({ title, body, version, headRefName, updates }) => {
    project.git("switch", "--quiet", "--detach", "main");
    const texts = {};
    for (const { path, updater, createIfMissing } of updates) {
      if (scm.has(path) || createIfMissing)
        texts[path] = updater.updateContent(texts[path] ?? (scm.has(path) ? scm.read(path) : undefined));
    }
    project
      .commit(title.toString(), texts)
      .git("push", "--quiet", "--force", "origin", `HEAD:refs/heads/${headRefName}`);
    project.git("switch", "--quiet", "main");
    return { headBranchName: headRefName, body: body.toString(), version: version?.toString() };
  });
}
