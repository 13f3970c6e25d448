import fc from "fast-check";
import { expect, test } from "vitest";
import { importHistory } from "../../scripts/lib/scratch.mjs";
import { changesIn } from "../../src/history/changes.js";
import { History } from "../../src/history/history.js";
import { openRepository } from "../../src/io/git/repository.js";
import { folder } from "../helpers.js";

const PATHS = ["a", "a.b", "b/a", "b/c/d", "b0"];
const edits = fc.dictionary(fc.constantFrom(...PATHS), fc.constantFrom("one", "two", null));

/** What changed between every two commits, as git says and as an index of whole trees does. */
async function bothWays(project) {
  const commits = project.git("rev-list", "--reverse", "HEAD").split("\n");
  const steps = commits.flatMap((older) => commits.map((newer) => [older, newer]));
  const timeline = { readable: commits.map((commit) => ({ commit })) };
  const repository = await openRepository(project.dir);
  const history = new History(repository as never, timeline as never, { folder: "" } as never);
  const read = async () =>
    (await changesIn(history, steps)).map((changes) =>
      changes.map(({ path, before, after }) => [path, before?.blob, after?.blob]),
    );
  const fromGit = await read();
  await history.index([""]);
  return [fromGit, await read()];
}

test("an index of whole trees knows the same changes as git, in the same order", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(edits, { minLength: 4, maxLength: 8 }), async (all) => {
      const commits = all.map((files) => ({ files }));
      const [fromGit, fromIndex] = await bothWays(importHistory(folder().init(), commits));
      expect(fromIndex).toEqual(fromGit);
    }),
    { numRuns: 10 },
  );
});

test("also where a submodule moves, and moves back", async () => {
  const project = folder().init();
  for (const digit of "121") {
    project.git("update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},lib`);
    project.git("commit", "--quiet", "--message", "chore: move");
  }
  const [fromGit, fromIndex] = await bothWays(project);
  expect(fromGit.map(({ length }) => length)).toEqual([0, 1, 0, 1, 0, 1, 0, 1, 0]);
  expect(fromIndex).toEqual(fromGit);
});
