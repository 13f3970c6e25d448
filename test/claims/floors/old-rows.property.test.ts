import fc from "fast-check";
import { expect, test } from "vitest";
import { revisionReader } from "../../../src/claims/floors/old-rows.js";
import { loadTableParser } from "../../../src/claims/floors/read-table.js";

const quoted = (name, since) => `"${name}": { "since": "${since}" },`;
const SYNTAXES = {
  "floors.ts": {
    top: "export default {\n",
    end: "};\n",
    row: quoted,
    noise: ["/*", "*/", "//", "...more,", `"in": {`, "},", "`"],
  },
  "floors.json": { top: "{\n", end: "}\n", row: quoted, noise: ["/*", "*/", "//", `"in": {`, "},"] },
  "floors.yaml": {
    top: "",
    end: "",
    row: (name, since) => `${name}:\n  since: ${since}`,
    noise: ["#", "  hold: a", "in: |", " ", "---", "x: &a {}", "y: *a"],
  },
};

test.each(Object.entries(SYNTAXES))(
  "each revision of %s reads as it would alone",
  async (file, { top, end, row, noise }) => {
    const parse = await loadTableParser(file);
    const line = fc.oneof(
      {
        weight: 6,
        arbitrary: fc
          .tuple(fc.nat(99), fc.constantFrom("next", "1.5.0"))
          .map(([id, since]) => `${row(`f${id}`, since)}\n`),
      },
      {
        weight: 1,
        arbitrary: fc
          .tuple(fc.constantFrom(...noise), fc.constantFrom("", "\n"))
          .map((parts) => parts.join("")),
      },
    );
    const edit = fc.tuple(fc.nat(), fc.nat(2), fc.array(line, { maxLength: 2 }));
    fc.assert(
      fc.property(fc.array(edit, { minLength: 5, maxLength: 12 }), (edits) => {
        const read = revisionReader(file, parse);
        const lines = Array.from({ length: 12 }, (_, id) => `${row(`old${id}`, "1.0.0")}\n`);
        for (const [at, removed, added] of edits) {
          lines.splice(at % (lines.length + 1), removed, ...added);
          const text = top + lines.join("") + end;
          expect(read(text)).toEqual(revisionReader(file, parse)(text));
        }
      }),
      { numRuns: 300 },
    );
  },
);
