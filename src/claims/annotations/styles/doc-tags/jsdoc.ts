import type { Comment } from "../../../../outline/comments.js";
import type { Outline } from "../../../../outline/outline.js";
import { term } from "../../../../outline/subject.js";
import type { Subject } from "../../../../rule/annotations/statement.js";

const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte)$/i;
/** The name stands alone, since `@class` and the like may also be followed by a description. */
const NAMING_TAG =
  /[*\s]@(?:name|function|func|method|class|member|constant|namespace|interface)[ \t]+(?:\{[^\r\n{}]*\}[ \t]+)?([\w$][\w$.#~:/-]*)[ \t]*(?:$|\*\/|@)/m;

/** What `@name Zip#open`, `@function open` and the like name. */
export function jsdocSubject({ path }: Outline, { text }: Comment): Subject | undefined {
  const parts = SCRIPT.test(path) ? NAMING_TAG.exec(text)?.[1]?.split(/\.prototype\.|[.#~:/]/) : undefined;
  const name = parts?.at(-1);
  return name ? term(name, parts?.at(-2)) : undefined;
}
