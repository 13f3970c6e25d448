import assert from "node:assert/strict";
import { CLI, importHistory, Scratch } from "../lib/scratch.mjs";
import { medians, peakMegabytes, row, timeRun } from "./measure.mjs";

const PER_FILE = 10;
const PER_RELEASE = 40;
/** One annotation in so many names the release before its own, and one in so many is written a release late. */
const WRONG_EVERY = 100;
const LATE_EVERY = 20;
const SAMPLE = 20;

const methodName = (index) => `read${((index * 7919) % 1_000_003).toString(36)}Entry`;
const fileName = (index) => `src/main/java/acme/part${index % 20}/Reader${index}.java`;

function method({ index, value }, isAnnotated) {
  return `    /**
     * Reads entry ${index} of the archive, and leaves the stream at the start of the next one.
     *
     * @param source where to read from, which must not be null${isAnnotated ? `\n     * @since ${value}` : ""}
     */
    public Entry ${methodName(index)}(final Source source) throws IOException {
        final Header header = source.header(${index});
        return header.isEmpty() ? Entry.NONE : new Entry(header, source.slice(header.length()));
    }
`;
}

/** A Java library that gains one method a commit, so that each file changes in ten releases. */
function project(count) {
  const fileCount = count / PER_FILE;
  const methods = Array.from({ length: count }, (_, index) => {
    const release = Math.floor(index / PER_RELEASE) + 1;
    const isWrong = index % WRONG_EVERY === WRONG_EVERY - 1;
    return {
      index,
      release,
      isWrong,
      file: fileName(index % fileCount),
      value: `1.${release - Number(isWrong)}.0`,
    };
  });
  const commits = methods.map(({ index, release, file }) => {
    const number = index % fileCount;
    const members = Array.from(
      { length: Math.floor(index / fileCount) + 1 },
      (_, turn) => methods[number + turn * fileCount],
    );
    const body = members.map((other) =>
      method(other, other.index < index || (index + number) % LATE_EVERY !== 0 || index >= count - fileCount),
    );
    return {
      files: { [file]: `package acme;\n\npublic class Reader${number} {\n${body.join("\n")}}\n` },
      tag: (index + 1) % PER_RELEASE === 0 ? `v1.${release}.0` : undefined,
    };
  });
  const scratch = importHistory(Scratch.create().init(), commits);
  scratch.git("gc", "--quiet");
  return { scratch, methods };
}

/** What a person would do for each annotation. Returns the time for them all. */
function pickaxe({ scratch, methods }, full) {
  const sample = full ? methods : methods.filter((_, index) => index % (methods.length / SAMPLE) === 0);
  const start = performance.now();
  for (const { index, release } of sample) {
    // Over the whole tree, since code moves between files.
    const [commit] = scratch.git("log", "--reverse", "--format=%H", `-S${methodName(index)}(`).split("\n");
    const [first] = scratch.git("tag", "--contains", commit, "--sort=version:refname").split("\n");
    assert.equal(first, `v1.${release}.0`);
  }
  return ((performance.now() - start) * methods.length) / sample.length;
}

function measure(count, alongside = () => undefined) {
  const made = project(count);
  const { scratch, methods } = made;
  try {
    const args = [CLI, "audit", "--format", "json"];
    const { annotations, findings } = JSON.parse(timeRun(scratch.dir, args, 1).stdout);
    const { length: wrong } = methods.filter(({ isWrong }) => isWrong);
    assert.equal(findings.length, wrong);
    assert.deepEqual(annotations, { total: count, proven: count - wrong });
    const [ms] = medians(3, [() => timeRun(scratch.dir, args, 1)]);
    return { ms, megabytes: peakMegabytes(scratch.dir, args, 1), other: alongside(made) };
  } finally {
    scratch.remove();
  }
}

export function benchAudit({ full }) {
  const small = measure(2000, (made) => pickaxe(made, full));
  console.log("Audit: 2,000 annotations in 200 files, 50 releases, 2,000 commits; 1% are wrong");
  row("audit", small.ms / 1000, "s", { atMost: 5 });
  row("peak memory", small.megabytes, "MB", { atMost: 400 });
  row(`git log -S and git tag --contains${full ? "" : ` (from ${SAMPLE} of them)`}`, small.other / 1000, "s");
  row("times faster", small.other / small.ms, "×", { atLeast: 100 });
  const large = measure(20_000);
  console.log("Ten times the annotations, files, releases and commits");
  row("audit", large.ms / 1000, "s");
  row("times the time", large.ms / small.ms, "×", { atMost: 10 });
  row("peak memory", large.megabytes, "MB");
  row("times the memory", large.megabytes / small.megabytes, "×", { atMost: 10 });
}
