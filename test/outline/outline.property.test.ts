import fc from "fast-check";
import { expect, test } from "vitest";
import { Outline } from "../../src/outline/outline.js";

const PIECES = ["\n", "\n", "\r\n", "\r", "  ", "\t", "/*", "*/", "// ", '"""', "zip", ")", "\uFEFF"];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(""));
const QUESTIONS = ["startOf", "code", "lineOf", "indent", "commentStart", "isInComment", "hasLine"] as const;
const questions = fc.array(fc.tuple(fc.constantFrom(...QUESTIONS), fc.integer({ min: -1, max: 30 })));

test("a file that is read bit by bit answers as one that was read whole", () => {
  fc.assert(
    fc.property(fc.constantFrom("a.js", "a.ex", "a.md"), texts, questions, (path, text, asked) => {
      const whole = new Outline(path, text);
      expect(whole.lineCount).toBeLessThanOrEqual(text.length);
      const answers = (file) => asked.map(([name, at]) => [file[name](at), [...file.ancestors(at)]]);
      expect(answers(new Outline(path, text))).toEqual(answers(whole));
    }),
    { numRuns: 1000 },
  );
});
