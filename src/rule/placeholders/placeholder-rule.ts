import { textOf } from "../../io/syntax/source.js";
import { replace, type Edit } from "../../io/write/edit.js";
import { stamp } from "../../versions/stamp-format.js";
import type { ClaimRule, Rewrite } from "../claim-rule.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import type { Placeholder, PlaceholderProblem } from "./model.js";

export const placeholderRule: ClaimRule<PlaceholderProblem> = {
  judge: ({ placeholders }) =>
    placeholders.flatMap(({ at, shippedIn }): PlaceholderProblem | [] =>
      shippedIn === undefined
        ? []
        : { kind: "placeholder-shipped", token: textOf(at), expected: shippedIn, ...placeOf(at) },
    ),
  cut: (project, { version }) =>
    stampEach(project, ({ shippedIn }) => (shippedIn === undefined ? version : undefined)),
  repin: (project, { all }) => stampEach(project, ({ shippedIn }) => (all ? shippedIn : undefined)),
};

function stampEach(project: Project, target: (placeholder: Placeholder) => string | undefined): Rewrite {
  const edits: Edit[] = [];
  const placeholders = project.placeholders.filter((placeholder) => {
    const version = target(placeholder);
    if (version === undefined) return true;
    edits.push(replace(placeholder.at, stamp(placeholder.format, version, project.versions)));
    return false;
  });
  return { edits, after: { placeholders } };
}
