import { child } from "../../io/syntax/tree.js";
import { insertEntries } from "../../io/write/insert.js";
import type { WiredPackage, Wiring } from "../release-tool.js";
import { APPLY } from "../shared/package-scripts.js";
import { CONFIG_FILE, type ReleasePleaseConfig } from "./config.js";

const RECIPE = "release-floors/docs/recipes/release-please.yml";

/** release-please runs no scripts, so a workflow stamps its pull request. Workflows hold credentials, and are left to a person. */
export function wireReleasePlease(
  { action, file }: ReleasePleaseConfig,
  packages: readonly WiredPackage[],
): Wiring {
  const editable = file?.editable;
  // Otherwise a commit that leaves the notes as they are, and adds a floor, is not stamped.
  const edits =
    editable && child(editable.root, "always-update") === undefined
      ? [insertEntries(editable, editable.root, { "always-update": true })]
      : [];
  if (action === undefined)
    return {
      edits,
      byHand: `On the branch of each release pull request, run this and push. ${RECIPE} is a workflow that does so.\n  npx ${APPLY} --if-bumped --commit`,
    };
  const { workflow, id } = action;
  if (workflow.text.includes(APPLY)) return { edits };
  // Only a config in its usual place makes the folder a workspace's root.
  const dirs = file?.source.file === CONFIG_FILE ? ["."] : packages.map(({ dir }) => dir);
  const naming = id === undefined ? `give the release-please step "id: release", and ` : "";
  return {
    edits,
    byHand: `In ${workflow.file}, ${naming}add these steps at the end of that job. They stamp the release pull request.\n${stampSteps(id ?? "release", dirs)}`,
  };
}

function stampSteps(id: string, dirs: readonly string[]): string {
  const condition = `if: steps.${id}.outputs.prs_created == 'true'`;
  const cuts = dirs.map(
    (dir) =>
      `npx ${APPLY} --if-bumped --commit${dir === "." ? "" : ` --cwd '${dir.replaceAll("'", String.raw`'\''`)}'`}`,
  );
  return `  - ${condition}
    uses: actions/checkout@v5
    with:
      fetch-depth: 0
  - ${condition}
    uses: actions/setup-node@v5
    with:
      node-version: 24
  - ${condition}
    run: npm ci
  - ${condition}
    name: Stamp the release pull requests
    env:
      PRS: \${{ steps.${id}.outputs.prs }}
    run: |
      git config user.name "github-actions[bot]"
      git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
      for branch in $(node -p 'JSON.parse(process.env.PRS).map((pr) => pr.headBranchName).join(" ")'); do
        git switch "$branch"
        ${cuts.join("\n        ")}
        git push origin "$branch"
      done`;
}
