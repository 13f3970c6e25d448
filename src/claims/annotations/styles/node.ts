import { isInLiteralBlock } from "../../../outline/literal-blocks.js";
import type { Style } from "./style.js";

const BLOCK = /<!-- YAML\s(?:(?!<!--)[^])*?-->/g;
/** A key with one value, or with a list of one for each release line. */
const ENTRY = /^[ \t]*(?:- )?(added|deprecated|version):(.*(?:\r?\n[ \t]*- [^\s:]+[ \t]*$)*)/gm;
const VALUE = /[^\s,"'[\]-][^\s,"'[\]]*/g;
const MOST_LINES = 8;
const ROLES = { added: "added", deprecated: "deprecated", version: "changed" } as const;

/** The `<!-- YAML` blocks of Node's documentation. */
export const node: Style = {
  hint: /<!-- YAML/,
  *find(file) {
    if (!file.isProse) return;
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
            subject: "enclosing",
            isYaml: true,
          };
        }
      }
    }
  },
};
