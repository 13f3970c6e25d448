import { commentAt, trailingComment, type Comment } from "../../../../outline/comments.js";
import { C_FAMILY, type Outline } from "../../../../outline/outline.js";
import { place, term } from "../../../../outline/subject.js";
import type { Subject } from "../../../../rule/annotations/statement.js";

const DOC_COMMENT = /^\s*\/(?:\*[*!]|\/[/!])/;
const AFTER_MEMBER = /^\s*\/(?:\*[*!]|\/[/!])</;
/** Commands that are followed by a name, or by a declaration. `\name` has a group's title. */
const STRUCTURAL =
  /[*\s!/][@\\](?:(?:class|struct|union|enum|namespace|interface|def|macro)[ \t]+(?<name>[\w:]+)|(?:fn|var|variable|property|qmlproperty)[ \t]+(?<declaration>[^(\r\n[=;]+)|name[ \t]+(?<group>\S.*))/;
const LONGEST_COMMENT = 2000;

/** What `\fn void Zip::open()`, `\class Zip` and the like name. */
export function doxygenSubject({ path }: Outline, { text }: Comment): Subject | undefined {
  if (!C_FAMILY.test(path) && !/\.(?:dox|qdoc)$/i.test(path)) return undefined;
  const { name, declaration, group } = STRUCTURAL.exec(text)?.groups ?? {};
  if (group !== undefined) return place(group);
  const last = declaration
    ?.split(/[@\\]|\*\//, 1)[0]
    ?.match(/[\w:]+/g)
    ?.at(-1);
  const parts = (name ?? last)?.split("::");
  return parts?.at(-1) ? term(parts.at(-1) ?? "", parts.at(-2)) : undefined;
}

/** A command may stand anywhere in a line of a doc comment, unless it is quoted. */
export function isInlineCommand(file: Outline, offset: number, before: string): boolean {
  if (file.text[offset] !== "\\" && !C_FAMILY.test(file.path)) return false;
  return DOC_COMMENT.test(commentAt(file, file.lineOf(offset)).text) && isUnquoted(before);
}

function isUnquoted(before: string): boolean {
  return /[\s<]$/.test(before) && before.split(/[`"]/).length % 2 === 1;
}

/** For an offset in a comment that opens with `/**<` or `///<`: the line of the member before that comment. */
export function documentedMember(file: Outline, offset: number): number | undefined {
  if (!C_FAMILY.test(file.path) || !isUnquoted(file.before(offset))) return undefined;
  const line = file.lineOf(offset);
  if (file.isComment(line)) {
    const { first, text } = commentAt(file, line);
    if (!AFTER_MEMBER.test(text)) return undefined;
    return file.isBlank(first - 1) ? first - 2 : first - 1;
  }
  if (AFTER_MEMBER.test(trailingComment(file, offset) ?? "")) return line;
  // The comment may have started after the member, some lines above.
  const from = Math.max(0, offset - LONGEST_COMMENT);
  const nearby = file.text.slice(from, offset);
  const opening = nearby.lastIndexOf("/*");
  const isOpen = opening !== -1 && !nearby.includes("*/", opening);
  const opener = isOpen ? trailingComment(file, from + opening + "/**<".length) : undefined;
  return AFTER_MEMBER.test(opener ?? "") ? file.lineOf(from + opening) : undefined;
}
