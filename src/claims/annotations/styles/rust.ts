import { enclosingDefinition, nextDeclaration } from "../../../outline/subject.js";
import { opensCode, writtenIn, type Style } from "./style.js";

const ATTRIBUTE =
  /#(?<inner>!)?\[(?:(?<name>stable|deprecated)\((?:[^"()]|"(?:[^"\\]|\\[^])*"){0,200}?\bsince|clippy::version)\s*=\s*"(?<written>[^"\r\n]+)/g;

/** `#[stable(since = "1.4.0")]`, `#[deprecated(since = "1.4.0")]` and `#[clippy::version = "1.4.0"]`. */
export const rust: Style = {
  files: /\.rs$/i,
  hint: /\[(?:stable\(|deprecated\(|clippy::version)/,
  *find(file) {
    for (const match of file.text.matchAll(ATTRIBUTE)) {
      if (!opensCode(file, match)) continue;
      const isDeprecation = match.groups?.name === "deprecated";
      const find = match.groups?.inner ? enclosingDefinition : nextDeclaration;
      yield {
        ...writtenIn(match),
        role: isDeprecation ? "deprecated" : "added",
        subject: () => find(file, file.lineOf(match.index)),
        // Rust lets a deprecation be announced for a later release, or for one that is to be decided.
        mayLookAhead: isDeprecation,
        isMeant: isDeprecation && match.groups?.written === "TBD",
      };
    }
  },
};
