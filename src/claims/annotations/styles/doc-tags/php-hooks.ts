import type { Comment } from "../../../../outline/comments.js";
import { headOf } from "../../../../outline/declaration.js";
import type { Outline } from "../../../../outline/outline.js";
import { codeBelow, term } from "../../../../outline/subject.js";
import type { Subject } from "../../../../rule/annotations/statement.js";

const HOOK = /\b(?:apply_filters|do_action)\w*\( ?["']([\w-]+)["']/;

/** WordPress documents a hook above the statement that runs it. */
export function hookBelow(file: Outline, comment: Comment): Subject | undefined {
  const below = /\.(?:php|inc|phtml)$/i.test(file.path) ? codeBelow(file, comment) : undefined;
  const name = below === undefined ? undefined : HOOK.exec(headOf(file, below))?.[1];
  return name === undefined ? undefined : term(name);
}
