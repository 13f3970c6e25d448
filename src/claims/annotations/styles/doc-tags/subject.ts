import { perComment } from "../../../../outline/comments.js";
import { nextDeclaration, place, wholeFile } from "../../../../outline/subject.js";
import type { Subject } from "../../../../rule/annotations/statement.js";
import { doxygenSubject } from "./doxygen.js";
import { jsdocSubject } from "./jsdoc.js";
import { hookBelow } from "./php-hooks.js";

const FILE_TAG = /[*\s][@\\](?:module|file|fileoverview|overview|packageDocumentation)(?!\S)/i;
const DEFINING_TAG = /[*\s][@\\]((?:typedef|callback|event|external|defgroup|addtogroup|page)(?!\S).*)/;

/** What a doc comment is about: what its tags say, or else the code below it. */
export const commentSubject = perComment((file, comment): Subject => {
  const tag = DEFINING_TAG.exec(comment.text);
  if (tag !== null) return place(tag[1] ?? "");
  if (FILE_TAG.test(comment.text)) return wholeFile(file);
  const next = nextDeclaration(file, comment.first);
  const named = jsdocSubject(file, comment) ?? doxygenSubject(file, comment);
  // The declaration says more than its name does.
  if (named !== undefined) return next.kind !== "place" && next.name === named.name ? next : named;
  return (next.kind === "file" ? undefined : hookBelow(file, comment)) ?? next;
});
