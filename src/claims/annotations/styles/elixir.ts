import { enclosingDefinition, nextDeclaration } from "../../../outline/subject.js";
import { opensCode, writtenIn, type Style } from "./style.js";

const ATTRIBUTE = /@(?<kind>doc|typedoc|moduledoc) (?:.{0,200}, )?since: "(?<written>[^"\r\n]+)/g;

/** `@doc since: "1.4.0"`, and the same for types and modules. */
export const elixir: Style = {
  files: /\.exs?$/i,
  hint: /since: "/,
  typos: [{ shape: /(?<=doc |, )[A-Za-z]{4,6}:? *(?=")/g, tags: ["since:"] }],
  *find(file) {
    for (const match of file.text.matchAll(ATTRIBUTE)) {
      if (!opensCode(file, match)) continue;
      const find = match.groups?.kind === "moduledoc" ? enclosingDefinition : nextDeclaration;
      yield { ...writtenIn(match), role: "added", subject: () => find(file, file.lineOf(match.index)) };
    }
  },
};
