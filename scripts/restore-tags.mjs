// Tags each release commit that has lost its tag. Without it, the next release's notes would start at the first commit.
import { execFileSync } from "node:child_process";

const git = (...args) => execFileSync("git", args, { encoding: "utf8" });
const tags = new Set(git("tag").split("\n"));

for (const [, commit, version] of git("log", "--format=%H %s").matchAll(
  /^(\w+) chore: release (\d+\.\d+\.\d+\S*)$/gm,
)) {
  if (tags.has(`v${version}`)) continue;
  git("tag", `v${version}`, commit);
  tags.add(`v${version}`);
  console.log(`Tagged ${commit.slice(0, 7)} as v${version}.`);
}
