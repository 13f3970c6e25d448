import { headOf } from "../../../outline/declaration.js";
import { isInLiteralBlock } from "../../../outline/literal-blocks.js";
import { PROSE, type Outline } from "../../../outline/outline.js";
import { namedTerm, quotedTerm, sectionTerm } from "../../../outline/terms.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import type { Style } from "./style.js";
import { KEY_SHAPE } from "./yaml-key.js";

const BLOCK = /<!-- YAML\s(?:(?!<!--)[^])*?-->/g;
/** A key with one value, or with a list of one for each release line. */
const ENTRY = /^[ \t]*(?:- )?(added|deprecated|removed|version):(.*(?:\r?\n[ \t]*- [^\s:]+[ \t]*$)*)/gm;
const VALUE = /[^\s,"'[\]-][^\s,"'[\]]*/g;
const MOST_LINES = 8;
const ROLES = { added: "added", deprecated: "deprecated", removed: "removed", version: "changed" } as const;

/** The `<!-- YAML` blocks of Node's documentation. */
export const node: Style = {
  files: PROSE,
  hint: /<!-- YAML/,
  typos: [{ shape: KEY_SHAPE, tags: Object.keys(ROLES).map((key) => `${key}:`), beside: /<!-- YAML/ }],
  *find(file) {
    for (const block of file.text.matchAll(BLOCK)) {
      if (isInLiteralBlock(file, file.lineOf(block.index))) continue;
      for (const { 0: entry, 1: key, 2: list = "", index } of block[0].matchAll(ENTRY)) {
        const listStart = block.index + index + entry.length - list.length;
        const values = [...list.matchAll(VALUE)];
        for (const value of values) {
          const others = values
            .slice(0, MOST_LINES)
            .filter((other) => other !== value)
            .map(([text]) => text);
          yield {
            start: listStart + value.index,
            written: [value[0], ...others].join(" "),
            role: ROLES[key as keyof typeof ROLES],
            subject: () => subjectOf(file, file.lineOf(listStart + value.index)),
            isYaml: true,
          };
        }
      }
    }
  },
};

/** The item of a list that the block is under, or else its section. */
function subjectOf(file: Outline, line: number): Subject {
  let isDirect = true;
  for (const above of file.ancestors(line)) {
    const head = headOf(file, above);
    const written = quotedTerm(head);
    if (written !== undefined) return namedTerm(written, isDirect);
    // A list in the block is part of the annotation.
    isDirect &&= /^(?:- )?(?:added|deprecated|removed|changes|version):/.test(head);
  }
  return sectionTerm(file, line, isDirect);
}
