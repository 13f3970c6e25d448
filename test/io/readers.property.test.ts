import fc from "fast-check";
import { expect, test } from "vitest";
import { editedText } from "../../src/io/write/apply-edits.js";
import { findMirrors } from "../../src/claims/mirrors/find-mirrors.js";
import { parseTable } from "../../src/claims/floors/read-table.js";
import { textFinder } from "../../src/io/read/text-finder.js";
import { cut } from "../../src/tooling.js";
import { MIRROR_QUERY, READERS } from "../../scripts/lib/readers.mjs";
import { folder } from "../helpers.js";

const textOf = (pieces) =>
  fc.string({
    unit: fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom<string>(...pieces) },
      { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 1 }) },
    ),
    size: "medium",
  });

/** Anything thrown that a user could not act on: a crash, or an error with no place in the text. */
async function unclearErrorOf(read, text) {
  try {
    await read(text);
    return undefined;
  } catch (error) {
    const { name, file, line } = Object(error);
    const isPlaced = file && line >= 1 && line <= text.split(/\r\n?|\n/).length;
    return name === "InputError" && isPlaced ? undefined : error;
  }
}

test.each(Object.entries(READERS))(
  "any text gives the %s reader a result or a clear error",
  async (_name, { read, pieces }) => {
    await fc.assert(
      fc.asyncProperty(textOf(pieces), async (text) => {
        expect(await unclearErrorOf(read, text)).toBeUndefined();
      }),
      { numRuns: 1000 },
    );
  },
);

const noise = textOf(["next", '"next"', "'", "é", "😀", " ", "since: ", "1.5.0"]).map((text) =>
  text.replace(/[\p{C}\u2028\u2029]/gu, ""),
);

test("a cut changes the pin's span and nothing else, whatever stands around it", async () => {
  const project = folder();
  const layouts = {
    "floors.ts": (text, pin) =>
      `// ${text}\nexport default { zip: { exempt: ${JSON.stringify(`x${text}`)}, since: '${pin}' } }; // ${text}\n`,
    "floors.json": (text, pin) =>
      `{ "zip": { "exempt": ${JSON.stringify(`x${text}`)},\n"since": "${pin}" } }\n`,
    "floors.yaml": (text, pin) =>
      `# ${text}\nzip:\n  exempt: ${JSON.stringify(`x${text}`)}\n  since: ${pin} # ${text}\n`,
  };
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.keys(layouts)),
      noise,
      fc.constantFrom("", "\uFEFF"),
      fc.constantFrom("\n", "\r\n"),
      async (file, text, bom, lineEnd) => {
        const saved = (pin) => bom + layouts[file](text, pin).replaceAll("\n", lineEnd);
        await cut({
          cwd: project.write({ [file]: saved("next"), "release-floors.json": { table: file } }).dir,
          release: "2.0.0",
        });
        expect(project.read(file)).toBe(saved("2.0.0"));
        expect((await parseTable({ file, path: "", text: saved("2.0.0") })).floors[0].since).toBe("2.0.0");
      },
    ),
  );
});

test("so does the edit of a mirror", () => {
  fc.assert(
    fc.property(noise, noise, (drawn, after) => {
      // A second copy of the pin would make the line ambiguous.
      const before = drawn.replaceAll("1.5.0", "1.4.0");
      const source = { file: "a", path: "", text: `${before} "1.5.0" # floor:zip ${after}` };
      const edits = findMirrors(source, MIRROR_QUERY).map(({ at }) => ({
        at,
        text: "2.0.0",
        from: "",
        to: "",
      }));
      expect(editedText({ source, edits })).toBe(`${before} "2.0.0" # floor:zip ${after}`);
    }),
  );
});

test("the evidence finder agrees with includes", () => {
  const word = (minLength) => fc.string({ unit: fc.constantFrom("a", "b", "é"), minLength });
  fc.assert(
    fc.property(fc.array(word(1)), word(0), (texts, content) => {
      expect(textFinder(texts)(Buffer.from(content))).toEqual(
        new Set(texts.filter((text) => content.includes(text))),
      );
    }),
    { numRuns: 1000 },
  );
});
