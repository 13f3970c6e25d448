// Replays commits that added an API through `audit --base`, as they were and with wrong numbers put in.
import { createHash } from "node:crypto";
import { candidates, compare, names, numbersOf, releasesIn, trueAnnotations } from "./added-apis.mjs";
import { cloneOf, updateRefs, withCopy } from "./clones.mjs";
import { groupBy, reportOf } from "./product.mjs";

const OLDER_RELEASES = 10;
const TARGET = { wrong: 0.95, true: 0.02 };

/** An order that depends only on the seed and the items. */
function shuffled(items, seed) {
  const rank = (item) =>
    createHash("sha1")
      .update(`${seed} ${JSON.stringify(item)}`)
      .digest("hex");
  return items.toSorted((left, right) => rank(left).localeCompare(rank(right)));
}

/** Each is spelt like the true one. */
function wrongNumbers(number, earlier, seed) {
  const right = numbersOf(number);
  const spell = (numbers) => right.map((_, at) => numbers[at] ?? 0).join(".");
  const below = earlier.filter(({ numbers }) => compare(numbers, right) < 0);
  const [last, ...older] = new Set(below.map(({ numbers }) => spell(numbers)).reverse());
  if (last === undefined) return undefined;
  const [major, minor] = numbersOf(last);
  const ahead = [major, minor + 3];
  // With a third minor out on another line, or as the true number, that one is no mistake of this kind.
  const isTaken = [right, ...earlier.map(({ numbers }) => numbers)].some((one) => names(ahead, one));
  return {
    "last release": last,
    "older release": shuffled(older.slice(0, OLDER_RELEASES), seed)[0],
    "three minors ahead": spell(isTaken ? [right[0], right[1] + 3] : ahead),
  };
}

function* chosenCommits(clone, tip, { seed, each }) {
  const releases = releasesIn(clone);
  let left = Number(each);
  for (const { commit, time } of shuffled(candidates(clone, tip), seed)) {
    const earlier = releases.filter((release) => release.time < time);
    const annotations = shuffled(trueAnnotations(clone, commit, earlier), seed);
    const wrong = annotations[0] && wrongNumbers(annotations[0].number, earlier, seed + commit);
    if (wrong === undefined) continue;
    yield { commit, time, annotations, wrong };
    if (--left === 0) return;
  }
}

/** Returns a function that gives the copy the other branches that had commits of their own at a time. */
function branchSetter(clone, copy, tip) {
  const rows = (...args) =>
    clone
      .git(...args)
      .split("\n")
      .map((line) => line.split(" "));
  const graph = new Map(
    rows("rev-list", "--remotes", "--timestamp", "--parents").map(([time, id, parent]) => [
      id,
      { time, parent },
    ]),
  );
  const mainLine = new Set(rows("rev-list", "--first-parent", tip).flat());
  const trunk = copy.git("symbolic-ref", "refs/remotes/origin/HEAD");
  const branches = rows("for-each-ref", "--format=%(objectname) %(refname)", "refs/remotes").filter(
    ([, name]) => name !== trunk && !name.endsWith("/HEAD"),
  );
  return (until) =>
    updateRefs(
      copy,
      branches.map(([head, name]) => {
        let id = head;
        while (graph.get(id)?.time >= until) id = graph.get(id).parent;
        return [name, mainLine.has(id) ? undefined : id];
      }),
    );
}

/** Rewrites the commit, with the number in place of each of these annotations'. */
function commitWith(copy, commit, annotations, number) {
  copy.git("reset", "--quiet", commit);
  for (const [file, inFile] of groupBy(annotations, (one) => one.file)) {
    copy.git("checkout", commit, "--", file);
    const lines = copy.read(file).split("\n");
    for (const one of inFile)
      lines[one.line - 1] = lines[one.line - 1].replace(
        one.number,
        number.replace(/[._]/g, /[._]/.exec(one.number)[0]),
      );
    copy.write({ [file]: lines.join("\n") }).git("add", "--force", "--", file);
  }
  // A mirror may lack its largest files, which "git commit" would refuse.
  const tree = copy.git("write-tree", "--missing-ok");
  const parents = copy
    .git("rev-parse", `${commit}^@`)
    .split("\n")
    .flatMap((parent) => ["-p", parent]);
  copy.git("update-ref", "HEAD", copy.git("commit-tree", tree, ...parents, "-m", "A wrong number"));
}

/** Whether any of the annotations is a finding, and what was said of it. */
async function verdictOn(copy, annotations) {
  const options = { cwd: copy.dir, base: "HEAD~", unjudged: true };
  const { findings, noticeDetails = [], refusal } = await reportOf("audit", options);
  const isAsked = ({ file, line }) => annotations.some((one) => one.file === file && one.line === line);
  const finding = findings.find(isAsked);
  const [{ file, line }] = finding ? [finding] : annotations;
  const said = refusal ?? finding?.message ?? noticeDetails.find(isAsked)?.text.replace(/^.*?:\d+: /, "");
  return { isFinding: finding !== undefined, refusal, said: `${file}:${line}: ${said ?? "passes"}` };
}

function replay({ repo, commit: tip, config }, options) {
  return withCopy(repo, async (copy, goTo) => {
    const clone = cloneOf(repo);
    const setBranches = branchSetter(clone, copy, tip);
    const results = [];
    for (const { commit, time, annotations, wrong } of chosenCommits(clone, tip, options)) {
      goTo({ commit, tagsUntil: time - 1 });
      setBranches(time);
      copy.git("update-ref", "refs/remotes/origin/HEAD", "HEAD~");
      if (config) copy.write({ "release-floors.json": config });
      const [scored] = annotations;
      const record = (kind, { isFinding, refusal, said }) => {
        // A run that is refused neither passes a true number nor finds a wrong one.
        const isRed = isFinding || (kind === "true" && refusal !== undefined);
        results.push({ repo, style: scored.style, kind, isRed });
        if (isRed === (kind === "true"))
          console.log(`  ${commit.slice(0, 10)} ${kind} (${wrong[kind] ?? scored.number}) ${said}`);
      };
      record("true", await verdictOn(copy, annotations));
      // An author who is wrong is wrong throughout. One annotation is scored, so that a large commit counts once.
      const alike = annotations.filter(
        ({ number }) => compare(numbersOf(number), numbersOf(scored.number)) === 0,
      );
      for (const [kind, number] of Object.entries(wrong)) {
        if (number === undefined) continue;
        commitWith(copy, commit, alike, number);
        record(kind, await verdictOn(copy, [scored]));
      }
    }
    return results;
  });
}

const red = (results) => results.filter(({ isRed }) => isRed).length;
const split = (results) => ({
  right: results.filter(({ kind }) => kind === "true"),
  wrong: results.filter(({ kind }) => kind !== "true"),
});

function printScore(label, results) {
  const { right, wrong } = split(results);
  console.log(`${label}: ${red(wrong)} of ${wrong.length} wrong, ${red(right)} of ${right.length} true`);
}

/** Prints each miss and false alarm, and how many numbers were findings. Returns whether the targets are met. */
export async function replayPullRequests(entries, options) {
  const results = [];
  for (const entry of entries) {
    const own = await replay(entry, options);
    printScore(entry.repo, own);
    results.push(...own);
  }
  const { right, wrong } = split(results);
  console.log();
  for (const [style, some] of groupBy(results, (one) => one.style)) printScore(style, some);
  for (const [kind, some] of groupBy(wrong, (one) => one.kind))
    console.log(`${kind}: ${red(some)} of ${some.length}`);
  printScore(`All, in ${new Set(results.map(({ repo }) => repo)).size} repositories`, results);
  return red(wrong) / wrong.length >= TARGET.wrong && red(right) / right.length <= TARGET.true;
}
