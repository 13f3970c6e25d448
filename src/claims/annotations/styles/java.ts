import type { Outline } from "../../../outline/outline.js";
import { nextDeclaration } from "../../../outline/subject.js";
import type { Role, Subject } from "../../../rule/annotations/statement.js";
import type { Style } from "./style.js";

/** Only these, since the `since` of another annotation may be a protocol's, a database's or a platform's. */
const ROLES: Readonly<Record<string, Role>> = {
  Deprecated: "deprecated",
  deprecated: "deprecated",
  API: "changed",
  Incubating: "added",
  Experimental: "added",
  Beta: "added",
  Since: "added",
  AvailableSince: "added",
  RestrictedSince: "changed",
};
const NAMES = Object.keys(ROLES).join("|");
const STRING = String.raw`"(?:[^"\\\r\n]|\\.)*"`;
const ANNOTATION = new RegExp(String.raw`@(?:\w+\.)*(${NAMES}) ?\(((?:[^"()]|${STRING}){0,400})\)`, "g");
const NAMED = new RegExp(String.raw`^((?:[^"]|${STRING})*?\bsince\s*=\s*")([^"]+)`);
const ONLY = /^(\s*(?:value\s*=\s*)?")([^"]+)"\s*$/;
/** Scala's `@deprecated("Use zip", "1.4")`. */
const SECOND = new RegExp(String.raw`^(\s*${STRING}\s*,\s*")([^"]+)`);
const BEFORE = /^\s*(?:@[\w.]+(?:\([^()]*\))?\s+|[a-z]+\s+)*$/;
const MOST_ANNOTATIONS = 10;

/** `@Deprecated(since = "1.4")`, `@API(since = "1.4")`, `@Since("1.4")` and the like, in the JVM's languages. */
export const java: Style = {
  files: /\.(?:java|kts?|scala|groovy)$/i,
  hint: new RegExp(String.raw`@(?:\w+\.)*(?:${NAMES}) ?\(`),
  *find(file) {
    for (const { 0: whole, 1: name = "", 2: list = "", index } of file.text.matchAll(ANNOTATION)) {
      if (file.isInComment(index) || !BEFORE.test(file.before(index))) continue;
      const positional = name.endsWith("Since") ? ONLY : name === "deprecated" ? SECOND : undefined;
      const [, lead, written] = NAMED.exec(list) ?? positional?.exec(list) ?? [];
      if (lead === undefined || written === undefined) continue;
      const start = index + whole.length - 1 - list.length + lead.length;
      yield { start, written, role: roleOf(name, list), subject: () => subjectOf(file, file.lineOf(index)) };
    }
  },
};

/** API Guardian's number is when the status last changed, and only an experimental one is surely the first. */
function roleOf(name: string, list: string): Role {
  if (name === "API" && /\bDEPRECATED\b/.test(list)) return "deprecated";
  if (name === "API" && /\bEXPERIMENTAL\b/.test(list)) return "added";
  return ROLES[name] ?? "changed";
}

/** It starts at the first of the declaration's annotations, since that one may be `@Override`. */
function subjectOf(file: Outline, line: number): Subject {
  let first = line;
  while (line - first < MOST_ANNOTATIONS && /^\s*@[\w.]+(?:\([^()]*\))?$/.test(file.line(first - 1))) first--;
  return nextDeclaration(file, first);
}
