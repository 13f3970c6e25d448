import { perLine } from "../outline/outline.js";

export const IGNORE_MARKER = "release-floors-ignore";
/** On a line of its own, so that a manual can speak of it. */
const IGNORE_FILE = /^\W*release-floors-ignore-file\b(?!`)/m;

export const isIgnoredAt = perLine((file, line) =>
  [line - 1, line].some((near) => file.line(near).includes(IGNORE_MARKER)),
);

export function isIgnoredFile(text: string): boolean {
  return IGNORE_FILE.test(text);
}
