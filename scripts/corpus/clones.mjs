// The corpus's repositories on disk, each as it was on a given day.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PACKAGE_ROOT, Scratch } from "../lib/scratch.mjs";

const CLONES = resolve(process.env.CORPUS_CLONES ?? join(PACKAGE_ROOT, ".corpus"));

export const folderName = (repo) => repo.replace("/", "+");

/** A full clone, which is made once and never changed. */
export function cloneOf(repo) {
  const dir = join(CLONES, folderName(repo));
  if (!existsSync(dir)) {
    mkdirSync(CLONES, { recursive: true });
    execFileSync("git", ["clone", "--no-checkout", `https://github.com/${repo}.git`, dir], {
      stdio: "inherit",
    });
  }
  return new Scratch(dir, dir);
}

/** Takes pairs of a ref and its object. One with no object is deleted. */
export function updateRefs({ dir }, refs) {
  const input = refs.map(([name, id]) => (id ? `update ${name} ${id}\n` : `delete ${name}\n`)).join("");
  execFileSync("git", ["update-ref", "--stdin"], { cwd: dir, input });
}

/** Calls `use` with a copy that may be changed, and a function that takes the copy to a commit and a day. */
export async function withCopy(repo, use) {
  const copy = Scratch.create(repo.split("/")[1]);
  try {
    copy.git("clone", "--quiet", "--shared", "--no-checkout", cloneOf(repo).dir, ".");
    const tags = copy.git(
      "for-each-ref",
      "--format=%(creatordate:unix) %(objectname) %(refname)",
      "refs/tags",
    );
    /** The commit becomes the default branch, and the tags made after `tagsUntil` (Unix time) are hidden. */
    const goTo = ({ commit, tagsUntil = Infinity }) => {
      copy.git("reset", "--quiet", commit);
      copy.git("clean", "--quiet", "--force", "-d");
      // A mirror may lack its largest files, and git then writes the others and fails.
      copy.run("git", ["checkout-index", "--all", "--force", "--index"]);
      copy.git("update-ref", "refs/remotes/origin/HEAD", "HEAD");
      const rows = tags.split("\n").map((line) => line.split(" "));
      updateRefs(
        copy,
        rows.map(([time, id, name]) => [name, Number(time) > tagsUntil ? undefined : id]),
      );
    };
    return await use(copy, goTo);
  } finally {
    copy.remove();
  }
}

/** Calls `use` with a copy of a repository of either list, as it is pinned there. */
export function inRepository(repo, use) {
  const pinned = ["repositories.json", "held-out.json"].flatMap((list) =>
    JSON.parse(readFileSync(new URL(list, import.meta.url), "utf8")),
  );
  return withCopy(repo, (copy, goTo) => {
    goTo(pinned.find((one) => one.repo === repo));
    return use(copy);
  });
}
