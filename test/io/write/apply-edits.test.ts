import { expect, test } from "vitest";
import { describeEdits } from "../../../src/commands/steps/write/write-plan.js";
import { editedText, editsByFile } from "../../../src/io/write/apply-edits.js";

const source = (file, text = "0123456789") => ({ file, path: file, text });
const edit = (start, end, text, within = source("a")) => ({
  at: { source: within, start, end },
  text,
  from: "",
  to: text,
});
const applied = (...edits) => editedText(editsByFile(edits)[0]);

test("the table is written last", () => {
  const edits = ["a", "table", "b"].map((file) => edit(0, 1, "x", source(file)));
  expect(editsByFile(edits, ["table"]).map((file) => file.source.file)).toEqual(["a", "b", "table"]);
});

test("edits apply in the order of the file, an insertion before a replacement at its place", () => {
  const edits = [edit(8, 9, "c"), edit(2, 4, "b"), edit(2, 2, "a"), edit(4, 5, "d")];
  expect([applied(...edits), applied(...edits.toReversed())]).toEqual(["01abd567c9", "01abd567c9"]);
});

test("a value that is found twice is written once, and any other overlap is an error", () => {
  expect(applied(edit(2, 4, "x"), edit(2, 6, ">= x"), edit(4, 6, "x"))).toBe("01>= x6789");
  expect(() => applied(edit(2, 6, "11.1.0"), edit(2, 6, "1.1.0"))).toThrow(/at the same place/);
  expect(() => applied(edit(2, 6, ">= x"), edit(4, 6, "y"))).toThrow(/at the same place/);
  expect(() => applied(edit(2, 6, ">= x"), edit(4, 7, "x"))).toThrow(/at the same place/);
});

test("a file that changed between two reads is an error", () => {
  expect(() => applied(edit(0, 1, "x"), edit(2, 3, "x", source("a", "other")))).toThrow(
    /changed while it was being read/,
  );
});

test("two packages' edits in one file merge, though each has its own name for it", () => {
  const theirs = { ...source("a"), file: "../a" };
  expect(applied(edit(6, 7, "y", theirs), edit(0, 1, "x"))).toBe("x12345y789");
});

test("the edits of one line are shown as one", () => {
  const lines = source("a", "a b\nc\n");
  const { diff, changes } = describeEdits([
    edit(2, 3, "B", lines),
    edit(0, 1, "A", lines),
    edit(4, 5, "C", lines),
  ]);
  expect(changes).toHaveLength(3);
  expect(diff).toMatchObject([
    { line: 1, before: "a b", after: "A B" },
    { line: 2, before: "c", after: "C" },
  ]);
});
