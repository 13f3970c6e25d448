import { expect, test } from "vitest";
import { Outline } from "../../../src/outline/outline.js";
import { nextDeclaration } from "../../../src/outline/subject.js";
import { audit } from "../../../src/tooling.js";
import { history, outcome } from "./history.js";

const SINCE = "/** @since 1.1 */";
const inClass = (member: string) => `package acme;\n\npublic class Zip {\n    ${member}\n}\n`;

test.each([
  [
    "A.java",
    `class A {\n  ${SINCE}\n  @Override\n  public @Nonnull\n    User run(int n) {}\n}`,
    { name: "run", scope: "A", signature: "int", isExported: true },
  ],
  ["A.java", `enum A {\n  ${SINCE}\n  FAST("a", 1),\n}`, { name: "FAST", scope: "A", signature: undefined }],
  ["A.java", `enum A {\n  ${SINCE}\n  A(int n) {}\n}`, { name: "A", signature: "int" }],
  ["A.java", `package a;\n${SINCE}\npublic record A(int n) {}`, { name: "A", signature: undefined }],
  ["a.go", "const (\n\t// Since: 1.1\n\tFast = 1\n)", { name: "Fast", scope: "" }],
  ["a.php", `<?php\n  ${SINCE}\n  function run() {}`, { name: "run", scope: "" }],
])("the line reader agrees with the parser on %s %j", (path, text, subject) => {
  expect(nextDeclaration(new Outline(path, text), 1)).toMatchObject(subject);
});

/** The line reader takes this for a field, since its brackets start on the next line. */
const SPLIT = "public void run\n        (int n) {}";
const WHOLE = "public void run(int n) {}";

test("a declaration that an old release wrote oddly leaves no gap", async () => {
  const project = history({
    "1.0.0": { "Zip.java": inClass("") },
    "1.1.0": { "Zip.java": inClass(`${SINCE}\n    ${WHOLE}`) },
    "1.2.0": { "Zip.java": inClass(`${SINCE}\n    ${SPLIT}`) },
    "1.3.0": { "Zip.java": inClass(`${SINCE}\n    ${WHOLE}`) },
  });
  expect(await outcome(project)).toEqual(["1 of 1"]);
});

test("a finding has the parser's name for its subject, and the parser's date", async () => {
  const project = history({
    "1.0.0": { "Zip.java": inClass("") },
    "1.1.0": {},
    "1.2.0": { "Zip.java": inClass(`${SINCE}\n    ${SPLIT}`) },
  });
  const { findings } = await audit({ cwd: project.dir });
  expect(findings).toMatchObject([
    { message: expect.stringMatching(/^Zip\.run\(int\) /), expected: "1.2.0" },
  ]);
});
