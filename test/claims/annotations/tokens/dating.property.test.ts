import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { importHistory } from "../../../../scripts/lib/scratch.mjs";
import { cut, repin } from "../../../../src/tooling.js";
import { folder } from "../../../helpers.js";

const TOKEN = "REPLACEME";
const WORDINGS = ["Added in", "Available since", "This is new in"];
const ABOUT = ["Reads an archive.", "Writes a report.", ""];
const STYLES = {
  java: ({ name, wording, value, about }) =>
    `/**\n * ${about}\n * ${wording} ${value}\n */\nvoid ${name}() {\n  run();\n}\n`,
  md: ({ name, wording, value, about }) => `## ${name}\n\n${about}\n\n${wording} ${value}.\n\n`,
  yml: ({ name, wording, value }) => `${name}:\n  meta:\n    notice: ${wording} ${value}\n`,
};

const EDITS = [
  "add",
  "add",
  "add",
  "addMisspelt",
  "merge",
  "reword",
  "describe",
  "move",
  "renameFile",
  "correct",
  "stamp",
  "remove",
];
const RELEASES = ["minor", "minor", "major", "beta", "onBranch", "backport"];
const event = fc.record({
  kind: fc.oneof(
    { arbitrary: fc.constantFrom(...EDITS), weight: 3 },
    { arbitrary: fc.constantFrom(...RELEASES), weight: 1 },
  ),
  pick: fc.nat(59),
  isSquashed: fc.boolean(),
});

/** Plays the events out, and notes the first release of the main line that had each placeholder. */
function simulate(style, events) {
  const commits: object[] = [];
  const stable = ["1.0.0"];
  let notes: Record<string, string>[] = [];
  let [written, main, lastTagged, betas] = [{}, 0, 0, 0];
  const render = (list) => {
    const files = {};
    for (const note of list)
      files[`api/${note.file}.${style}`] = (files[`api/${note.file}.${style}`] ?? "") + STYLES[style](note);
    return files;
  };
  const commit = (more = {}) => {
    const gone = Object.fromEntries(Object.keys(written).map((file) => [file, null]));
    written = render(notes);
    main = commits.push({ ...more, files: { ...gone, ...written } });
  };
  const config = JSON.stringify({ changelog: false, placeholders: [{ token: TOKEN, files: "api/*" }] });
  lastTagged = main = commits.push({
    tag: "v1.0.0",
    files: { "release-floors.json": config, "api/index": "" },
  });

  for (const [index, { kind, pick, isSquashed }] of events.entries()) {
    const fresh = {
      name: `feature${index}`,
      file: `f${pick % 3}`,
      wording: WORDINGS[0],
      about: ABOUT[pick % 3],
      value: TOKEN,
    };
    const note = notes[pick % notes.length] ?? { ...fresh };
    const coming = semver.inc(stable.at(-1), kind === "major" ? "major" : "minor");
    if (kind === "add" || kind === "addMisspelt")
      notes.splice(pick % (notes.length + 1), 0, { ...fresh, value: kind === "add" ? TOKEN : "REPLACME" });
    if (kind === "reword") note.wording = WORDINGS[(index + pick) % 3];
    if (kind === "describe") note.about = `${note.about} See below.`;
    if (kind === "move") note.file = `f${(index + pick) % 4}`;
    if (kind === "renameFile")
      for (const other of notes.filter(({ file }) => file === note.file)) other.file = `g${index}`;
    if (kind === "correct") for (const other of notes) if (other.value === "REPLACME") other.value = TOKEN;
    if (kind === "stamp" && note.first) note.value = note.first;
    if (kind === "remove") notes = notes.filter((other) => other !== note);
    if (kind === "merge") {
      // The branch starts at any earlier release, so it may be merged long after it was written.
      const merged = { ...fresh, file: `side${index}` };
      const merge = commits.push({
        branch: `side${index}`,
        from: pick % 2 ? 1 : lastTagged,
        files: render([merged]),
      });
      notes.push(merged);
      commit({ merge });
    } else if (kind === "backport") {
      commit();
      const tag = `v1.0.${index + 1}`;
      commits.push({ branch: tag.slice(1), from: 1, tag, files: render([note]) });
    } else if (kind === "beta") {
      commit({ tag: `v${coming}-beta.${betas++}` });
    } else if (RELEASES.includes(kind)) {
      commit(kind === "onBranch" ? {} : { tag: `v${coming}` });
      if (kind === "onBranch") commits.push({ branch: coming, from: main, tag: `v${coming}` });
      for (const other of notes) other.first ??= coming;
      stable.push(coming);
      lastTagged = main;
    } else if (!isSquashed) {
      commit();
    }
  }
  commit();
  return { commits, notes, coming: semver.inc(stable.at(-1), "minor") };
}

test("no command writes a false version for a placeholder, and few are left to ask about", async () => {
  const seen = { shipped: 0, pending: 0, asked: 0 };
  const histories = fc.tuple(
    fc.constantFrom(...Object.keys(STYLES)),
    fc.array(event, { minLength: 12, maxLength: 40, size: "max" }),
  );
  await fc.assert(
    fc.asyncProperty(histories, async ([style, events]) => {
      const { commits, notes, coming } = simulate(style, events);
      const project = importHistory(folder().init(), commits);
      await repin({ cwd: project.dir });
      await cut({ cwd: project.dir, release: coming });
      for (const note of notes.filter(({ value }) => value === TOKEN)) {
        const text = project.read(`api/${note.file}.${style}`);
        const isLeft = text.includes(STYLES[style](note));
        expect(
          isLeft || text.includes(STYLES[style]({ ...note, value: note.first ?? coming })),
          `${note.name} of ${note.first} in ${text}`,
        ).toBe(true);
        seen[isLeft ? "asked" : note.first ? "shipped" : "pending"]++;
      }
    }),
    { seed: 11, numRuns: 25, endOnFailure: true },
  );

  expect(Math.min(seen.shipped, seen.pending)).toBeGreaterThan(20);
  expect(seen.asked).toBeLessThan(seen.shipped / 10);
});
