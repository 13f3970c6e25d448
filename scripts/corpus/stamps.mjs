// Replays the commits in which a project's maintainers stamped their placeholders, and compares their values with ours.
import { withCopy } from "./clones.mjs";
import { reportOf } from "./product.mjs";

/** Each line on which a commit put a version in the token's place: `{ file, line, version }`, as of its parent. */
function stampsIn(copy, commit, token) {
  const patch = copy.git("diff", "--unified=0", "--no-renames", `${commit}~`, commit);
  return patch.split(/^--- a\//m).flatMap((section) => {
    const [file] = section.split(/[\t\n]/, 1);
    return [...section.matchAll(/^@@ -(\d+).*\n((?:-.*\n)+)((?:\+.*\n?)+)/gm)].flatMap(
      ([, start, removed, added]) =>
        removed.split("\n").flatMap((text, at) => {
          const version = /\d+(?:\.\d+)+/.exec(added.split("\n")[at] ?? "")?.[0];
          return text.includes(token) && version ? { file, line: Number(start) + at, version } : [];
        }),
    );
  });
}

/** Returns whether no more values differ than the entry allows. */
export function replayStamps({ repo, stamps: { placeholder, commits, different: allowed } }) {
  return withCopy(repo, async (copy, goTo) => {
    const tally = { same: 0, "left to a person": 0, different: 0 };
    for (const commit of commits) {
      goTo({ commit: `${commit}~`, tagsUntil: Number(copy.git("log", "-1", "--format=%ct", commit)) });
      copy.write({ "release-floors.json": { placeholders: [placeholder] } });
      const { findings, notices, refusal } = await reportOf("check", copy);
      if (refusal) throw new Error(`${repo} ${commit}: ${refusal}`);
      for (const { file, line, version } of stampsIn(copy, commit, placeholder.token)) {
        const finding = findings.find((one) => one.file === file && one.line === line);
        const isAsked = notices.some(
          (text) => text.startsWith(`${file}:${line}:`) && text.includes("cannot tell"),
        );
        // One that is still pending gets the coming release, which is right if theirs has no tag yet.
        const isTagged = () => copy.git("tag", "--list", version, `*[-v]${version}`) !== "";
        const isSame = finding
          ? finding.expected?.replace(/(\.0)+$/, "") === version.replace(/(\.0)+$/, "")
          : !isTagged();
        const outcome = (finding ? !finding.expected : isAsked)
          ? "left to a person"
          : isSame
            ? "same"
            : "different";
        tally[outcome]++;
        if (outcome !== "same")
          console.log(
            `  ${commit} ${file}:${line} ${outcome}: ${finding?.expected ?? "none"}, theirs ${version}`,
          );
      }
    }
    console.log(
      `${repo}, ${commits.length} commits: ${Object.entries(tally)
        .map(([name, total]) => `${total} ${name}`)
        .join(", ")}`,
    );
    return tally.same > 0 && tally.different <= allowed;
  });
}
