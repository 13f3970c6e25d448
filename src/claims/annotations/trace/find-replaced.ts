import type { History } from "../../../history/history.js";
import { declarationAt, type Declaration } from "../../../outline/declaration.js";
import { Outline } from "../../../outline/outline.js";
import { WORK_TREE } from "../../../rule/timeline.js";
import { LARGEST_FILE } from "../skipped-files.js";
import { isCapitalised } from "./find-names.js";
import type { Suspect } from "./suspect.js";

/** Deeper lines are statements in nearly every language. */
const DEEPEST_MEMBER = 16;
const MAY_DECLARE =
  /\b(?:def(?:p|macro|guard|delegate|module)?|fn|func?|function|class|interface|enum|struct|type|pub|public|protected|export)\b/;

/** Looks for a member of the same scope, and as old as the annotation says, that went as its subject came. */
export async function findReplaced(history: History, suspects: readonly Suspect[]): Promise<void> {
  const members = suspects.filter(({ subject }) => subject.kind === "declaration");
  const wanted = members.map(({ lineage, named, lacking, first }) =>
    [named, lacking, first].map((release) => ({
      path: lineage.pathIn(release),
      commit: release?.commit ?? WORK_TREE,
    })),
  );
  const index = await history.index([...new Set(wanted.flat().map(({ path }) => path))], wanted.flat());
  const files = wanted.map((three) => three.map(({ path, commit }) => index.at(path, commit)));
  const contents = await history.read(
    files.flat().filter((file) => file !== undefined),
    {
      maxBytes: LARGEST_FILE,
      read: (bytes, path) => membersOf(new Outline(path, bytes.toString())),
    },
  );
  const today = new Map<string, ReadonlyMap<string, Declaration>>();
  const lost = new Map<string, Declaration[]>();
  for (const [at, { lineage, subject, first }] of members.entries()) {
    const { path } = lineage.probe;
    const key = path + files[at]?.map((file) => file?.blob).join();
    const [then, before, after] = files[at]?.map((file) => file && contents(file)) ?? [];
    if (first === undefined && !today.has(path))
      today.set(path, membersOf(new Outline(path, lineage.annotation.at.source.text)));
    const kept = first === undefined ? today.get(path) : after;
    const gone =
      lost.get(key) ??
      [...(before ?? [])].flatMap(([name, member]) => (then?.has(name) && !kept?.has(name) ? member : []));
    lost.set(key, gone);
    // A type is not renamed to a function, nor a function to a type, and most languages tell them apart by case.
    const replaced = gone.find(
      ({ scope, name }) => scope === subject.scope && isCapitalised(name) === isCapitalised(subject.name),
    );
    lineage.clues = { ...lineage.clues, replaced: replaced?.name };
  }
}

/** The functions, types and public values that a file declares, by their scope and name. */
function membersOf(outline: Outline): Map<string, Declaration> {
  return new Map([...declarationsOf(outline)].map((member) => [`${member.scope}.${member.name}`, member]));
}

function* declarationsOf(file: Outline): Generator<Declaration> {
  for (let line = 0; line < file.lineCount; line++) {
    if (file.isBlank(line) || file.indent(line) > DEEPEST_MEMBER || file.isComment(line)) continue;
    const declared = MAY_DECLARE.test(file.line(line)) ? declarationAt(file, line) : undefined;
    if (declared !== undefined) yield declared;
  }
}
