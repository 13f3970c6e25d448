import type { Range } from "../syntax/source.js";
import type { Node } from "../syntax/tree.js";
import { editedText, type FileEdits } from "./apply-edits.js";
import type { Edit } from "./edit.js";

/** Front matter, and the `<!-- YAML` comments in which Node's docs keep their versions. */
const YAML_IN_MARKDOWN = /(?<=^\uFEFF?---\r?\n)[^]*?\n(?=---)|(?<=<!-- YAML\r?\n)(?:(?!<!--)[^])*?(?=-->)/g;
const HAS_LONE_NUMBER = /(?<![\w.'"])\d+(?:\.\d+)?(?![\w.'"])/;

/** Quotes each stamp that YAML would read as a number, since a bare 1.10 is 1.1. */
export async function quoteStamps(file: FileEdits): Promise<FileEdits> {
  const { source } = file;
  const isYaml = /\.ya?ml$/i.test(source.file);
  if (!isYaml && !/\.(?:mdx?|markdown)$/i.test(source.file)) return file;
  if (!file.edits.some(({ text }) => HAS_LONE_NUMBER.test(text))) return file;

  const text = editedText(file);
  const regions = isYaml ? [{ 0: text, index: 0 }] : [...text.matchAll(YAML_IN_MARKDOWN)];
  if (regions.length === 0) return file;
  const { parseYaml } = await import("../syntax/yaml.js");
  const numbers = regions.flatMap(({ 0: yaml, index }) =>
    parseYaml({ ...source, text: yaml }, true)
      .flatMap((node) => numbersIn(node, yaml))
      .map(({ start, end }) => ({ start: start + index, end: end + index })),
  );
  return { source, edits: withQuotes(file, text, numbers) };
}

function numbersIn(node: Node, yaml: string): Range[] {
  if (node.alias) return [];
  if (node.kind === "list") return node.items.flatMap((item) => numbersIn(item, yaml));
  if (node.kind !== "map") return node.kind === "number" ? [node] : [];
  return node.entries.flatMap(({ key = "", start, value }) => {
    const isNumber = /^\d+(?:\.\d+)?$/.test(key) && yaml.startsWith(key, start);
    return [...(isNumber ? [{ start, end: start + key.length }] : []), ...numbersIn(value, yaml)];
  });
}

/** `numbers` are places in the edited text, in order. */
function withQuotes({ edits }: FileEdits, edited: string, numbers: readonly Range[]): Edit[] {
  let shift = 0;
  let next = 0;
  return edits.map((edit) => {
    const start = edit.at.start + shift;
    const end = start + edit.text.length;
    shift += edit.text.length - (edit.at.end - edit.at.start);
    while ((numbers[next]?.end ?? Infinity) <= start) next++;
    const number = numbers[next];
    if (number === undefined || number.start >= end) return edit;
    // The number may reach past the stamp, as with "1.MINOR".
    const from = Math.min(start, number.start);
    const to = Math.max(end, number.end);
    const text = `${edited.slice(from, number.start)}"${edited.slice(number.start, number.end)}"${edited.slice(number.end, to)}`;
    return {
      ...edit,
      text,
      at: { ...edit.at, start: edit.at.start - (start - from), end: edit.at.end + (to - end) },
    };
  });
}
