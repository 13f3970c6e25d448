import { ReleaseIndex } from "../annotations/release-index.js";
import type { ClaimRule } from "../claim-rule.js";
import type { Project } from "../model.js";
import { judgeMissing } from "./judge-missing.js";
import type { MissingFinding, MissingProblem } from "./model.js";

export const missingRule: ClaimRule<MissingProblem> = {
  judge: (project) => [
    ...findingsIn(project),
    ...(project.missing?.passedOver ?? []).map(({ language, files }): MissingProblem => ({
      kind: language === undefined ? "file-unparsed" : "language-passed-over",
      language,
      files,
      file: files[0] ?? "",
      line: 1,
      isNotice: true,
    })),
  ],

  // The cut replaces values, and leaves it to a person to say that a declaration is API.
  cut: () => ({ edits: [], after: {} }),

  repin(project, { all }) {
    const { missing } = project;
    if (missing === undefined || !all) return { edits: [], after: {} };
    const mended = new Map(
      findingsIn(project).flatMap(({ declaration, edit }) => (edit ? [[declaration, edit] as const] : [])),
    );
    return {
      edits: [...mended.values()],
      after: { missing: { ...missing, all: missing.all.filter((one) => !mended.has(one)) } },
    };
  },
};

function findingsIn({ missing, timeline }: Project): MissingFinding[] {
  return (
    missing?.all.flatMap((one) => judgeMissing(one, ReleaseIndex.of(timeline), missing.baselines) ?? []) ?? []
  );
}
