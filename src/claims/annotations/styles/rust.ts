import { writtenIn, type Style } from "./style.js";

const ATTRIBUTE =
  /#(?<inner>!)?\[(?:(?<name>stable|deprecated)\((?:[^"()]|"(?:[^"\\]|\\[^])*"){0,200}?\bsince|clippy::version)\s*=\s*"(?<written>[^"\r\n]+)/g;

/** `#[stable(since = "1.4.0")]`, `#[deprecated(since = "1.4.0")]` and `#[clippy::version = "1.4.0"]`. */
export const rust: Style = {
  hint: /\[(?:stable\(|deprecated\(|clippy::version)/,
  *find(file) {
    if (!/\.rs$/i.test(file.path)) return;
    for (const match of file.text.matchAll(ATTRIBUTE)) {
      if (file.isComment(file.lineOf(match.index)) || file.before(match.index).trim() !== "") continue;
      const isDeprecation = match.groups?.name === "deprecated";
      yield {
        ...writtenIn(match),
        role: isDeprecation ? "deprecated" : "added",
        subject: match.groups?.inner ? "enclosing" : "next",
        mayLookAhead: isDeprecation,
      };
    }
  },
};
