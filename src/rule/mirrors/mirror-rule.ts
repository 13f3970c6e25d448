import { leadingV, replace, type Edit } from "../../io/write/edit.js";
import type { ClaimRule, Rewrite } from "../claim-rule.js";
import { placeOf } from "../problem.js";
import type { Mirror, MirrorProblem } from "./model.js";

export const mirrorRule: ClaimRule<MirrorProblem> = {
  judge({ mirrors, floors }) {
    const pins = new Map(floors.map(({ name, since }) => [name, since]));
    return mirrors.flatMap(({ floor, since, at }): MirrorProblem | [] => {
      const expected = pins.get(floor);
      if (expected === since) return [];
      if (expected === undefined) return { kind: "unknown-floor", floor, ...placeOf(at) };
      return { kind: "mirror-drift", floor, since, expected, ...placeOf(at) };
    });
  },
  cut({ mirrors, floors }, { version, shipped }) {
    const pins = new Map(floors.map(({ name, since }) => [name, since]));
    return move(mirrors, ({ floor, since }) =>
      shipped.has(floor) && pins.get(floor) === since ? version : undefined,
    );
  },
  repin: ({ mirrors }, { chosen }) => move(mirrors, ({ floor }) => chosen.get(floor)?.since),
};

function move(before: readonly Mirror[], target: (mirror: Mirror) => string | undefined): Rewrite {
  const edits: Edit[] = [];
  const mirrors = before.map((mirror) => {
    const since = target(mirror) ?? mirror.since;
    if (since !== mirror.since) edits.push(replace(mirror.at, leadingV(mirror.at) + since));
    return { ...mirror, since };
  });
  return { edits, after: { mirrors } };
}
