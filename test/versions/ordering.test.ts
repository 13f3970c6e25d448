import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { knowingPreviews } from "../../src/releases/timeline/numbering.js";
import { SEMVER } from "../../src/versions/semver.js";
import { MAVEN } from "../../src/versions/schemes/maven.js";
import { PEP_440 } from "../../src/versions/schemes/pep440.js";
import { RUBYGEMS } from "../../src/versions/schemes/rubygems.js";
import { spelledVersioning } from "../../src/versions/spelled.js";
import { folder } from "../helpers.js";

const run = (command, args, input = "") => spawnSync(command, args, { input, encoding: "utf8" });
const combine = (numbers: string, qualifiers: string) =>
  numbers
    .split(" ")
    .flatMap((number) => ["", ...qualifiers.split(" ")].map((qualifier) => number + qualifier));

/** The pairs that we order otherwise than the tool, which prints <, = or > for every pair. */
function disagreements(scheme, list: string[], command, args) {
  const { stdout, stderr } = run(command, args, list.join(" "));
  if (stdout.trim().length !== list.length ** 2) throw new Error(stderr);
  const versions = spelledVersioning(scheme, []);
  const pairs = list.flatMap((left) => list.map((right) => [left, right]));
  return pairs.flatMap(([left, right], at) => {
    const sign = "<=>"[Math.sign(versions.compare(left, right)) + 1];
    const sameText = versions.read(left) === versions.read(right);
    return sign === stdout[at] && sameText === (sign === "=") ? [] : `${left} ${stdout[at]} ${right}`;
  });
}

test("PEP 440 orders as Python's packaging does", ({ skip }) => {
  skip(run("python3", ["-c", "import packaging"]).status !== 0, "needs python3 with packaging");
  const list = combine(
    "1.5 1.5.0 1.05.1 1.10 1.5.0.1 1!0.1",
    "a1 .alpha2 b1 rc1 -RC.1 c2 rc10 .dev .dev1 rc1.dev1 .post0 .post1 -1 .post1.dev1",
  );
  const script = `from packaging.version import Version
all = [Version(text) for text in input().split()]
print("".join("<=>"[(a > b) - (a < b) + 1] for a in all for b in all))`;
  expect(disagreements(PEP_440, list, "python3", ["-c", script])).toEqual([]);
});

test("RubyGems versions order as Gem::Version does", ({ skip }) => {
  skip(run("ruby", ["--version"]).status !== 0, "needs ruby");
  const list = combine(
    "1.5 1.5.0 1.5.1 1.10 1.5.0.1",
    ".a .alpha .beta .beta1 .beta.2 .beta10 .pre .pre.1 .rc1 rc2 -rc1 .dev",
  );
  const script = `all = gets.split.map { |text| Gem::Version.new(text) }
puts all.product(all).map { |a, b| "<=>"[(a <=> b) + 1] }.join`;
  expect(disagreements(RUBYGEMS, list, "ruby", ["-e", script])).toEqual([]);
});

test("Maven versions order as ComparableVersion does", { timeout: 120_000 }, ({ skip }) => {
  const home = /^Maven home: (.+)$/m.exec(run("mvn", ["--version"]).stdout ?? "")?.[1] ?? "";
  skip(!existsSync(join(home, "lib")) || run("javac", ["-version"]).status !== 0, "needs mvn and a JDK");
  const jar = readdirSync(join(home, "lib")).find((name) => name.startsWith("maven-artifact"))!;
  const source = folder({
    "Order.java": `import org.apache.maven.artifact.versioning.ComparableVersion;
class Order {
  public static void main(String[] args) {
    String[] all = new java.util.Scanner(System.in).nextLine().split(" ");
    for (String a : all) for (String b : all)
      System.out.print("<=>".charAt(Integer.signum(new ComparableVersion(a).compareTo(new ComparableVersion(b))) + 1));
  }
}`,
  }).path("Order.java");
  const args = ["-cp", join(home, "lib", jar), source];
  const dashed = combine(
    "1.5 1.5.0 1.5.1 1.10 1.5.0.1",
    "-alpha-1 -a2 -beta1 -M1 -M10 -RC1 -rc-2 -CR2 -SNAPSHOT -RC1-SNAPSHOT -sp1 -1",
  );
  const dotted = combine("1.5.1 1.5.2 1.10.1", ".Alpha1 .Beta2 .M1 .RC1 .CR2 .Final .RELEASE .GA .SP1");
  for (const list of [dashed, dotted]) expect(disagreements(MAVEN, list, "java", args)).toEqual([]);
});

test.each(["2.71.*", "v2.71.*", "2.71.x"])("the config's prereleases may be written as %s", async (glob) => {
  const tagged = ["2.70.0", "2.71.1", "2.72.0"];
  const versions = await knowingPreviews(SEMVER, tagged, [glob]);
  expect(tagged.filter((version) => versions.isStable(version))).toEqual(["2.70.0", "2.72.0"]);
});
