import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { preview } from "../../src/tooling.js";

export const ANALYZER = "@semantic-release/commit-analyzer";
export const GENERATOR = "@semantic-release/release-notes-generator";
export const CONVENTIONAL = "@release-it/conventional-changelog";

export const succeeds = { status: 0, output: expect.any(String) };
export const fails = (pattern) => ({ status: 1, output: expect.stringMatching(pattern) });

export const releaseIt = (project, ...args) => project.tool("release-it", [...args, "--ci"]);

export function semanticRelease(project, ...args) {
  const remote = pathToFileURL(project.git("remote", "get-url", "origin")).href;
  return project.tool("semantic-release", ["--no-ci", "--repository-url", remote, ...args]);
}

/** A file as the remote has it at a tag or a branch. */
export function pushed(project, ref, file = "src/floors.ts") {
  return project.git("--git-dir", project.git("remote", "get-url", "origin"), "show", `${ref}:${file}`);
}

export const pinAt = (project, ref, file?) => /since"?: "(.*?)"/.exec(pushed(project, ref, file))?.[1];

/** A merged pull request whose title is only in the merge commit. */
export function merge(project, title, files = {}) {
  project.git("switch", "--quiet", "--create", "topic");
  project.commit("wip", files).git("switch", "--quiet", "-");
  project.git("merge", "--quiet", "--no-ff", "--message", title, "topic");
  project.git("branch", "--delete", "topic");
  return project;
}

/** Previews a release and then makes it. Each outcome is the version, "none" or "refused". */
export async function previewAndRelease(project, release) {
  const report = await preview(project);
  const before = project.git("tag").split("\n");
  const { status, output } = release(project);
  const tag = project
    .git("tag")
    .split("\n")
    .find((name) => !before.includes(name));
  const isRefusal = status === 1 && /keyword-missing|not-in-commit/.test(output);
  return [
    report.ok ? (report.release ?? "none") : "refused",
    isRefusal ? "refused" : status === 0 ? (tag?.replace(/^v/, "") ?? "none") : output,
  ];
}
