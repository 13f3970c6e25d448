import { writtenIn, type Style } from "./style.js";

const ATTRIBUTE = /@(?<kind>doc|typedoc|moduledoc) (?:.{0,200}, )?since: "(?<written>[^"\r\n]+)/g;

/** `@doc since: "1.4.0"`, and the same for types and modules. */
export const elixir: Style = {
  hint: /since: "/,
  *find(file) {
    if (!/\.exs?$/i.test(file.path)) return;
    for (const match of file.text.matchAll(ATTRIBUTE)) {
      if (file.isComment(file.lineOf(match.index)) || file.before(match.index).trim() !== "") continue;
      const subject = match.groups?.kind === "moduledoc" ? "enclosing" : "next";
      yield { ...writtenIn(match), role: "added", subject };
    }
  },
};
