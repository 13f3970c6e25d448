import { child } from "../../io/syntax/tree.js";
import { insertEntries } from "../../io/write/insert.js";
import type { WiredPackage, Wiring } from "../release-tool.js";
import { valueAt } from "../shared/config-data.js";
import type { PackageManager } from "../shared/package-manager.js";
import { APPLY } from "../shared/package-scripts.js";
import type { ReleasePleaseConfig } from "./config.js";

const RECIPE = "release-floors/docs/recipes/release-please.yml";

/** release-please runs no scripts, so a workflow stamps its pull request. Workflows hold credentials, and are left to a person. */
export function wireReleasePlease(
  { action, file, packages: options }: ReleasePleaseConfig,
  packages: readonly WiredPackage[],
  { exec, install }: PackageManager,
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
      byHand: `On the branch of each release pull request, run this and push. ${RECIPE} is a workflow that does so.\n  ${exec}${APPLY} --if-bumped --commit`,
    };
  const { workflow, id } = action;
  if (workflow.text.includes(APPLY)) return { edits };

  // Only a config file makes the folder a workspace's root.
  const folders = (file ? ["."] : packages.map(({ dir }) => dir)).map((dir) =>
    dir === "." ? "" : ` --cwd '${dir.replaceAll("'", String.raw`'\''`)}'`,
  );
  const inEach = (command: string): string[] => folders.map((folder) => exec + command + folder);
  const skipsChangelog = [...options.values()].some(
    (settings) => valueAt(settings, "skip-changelog") === true,
  );
  const guard = inEach("release-floors");
  // With no changelog, only the pull request has the notes, and a cut on the main branch would find none.
  const check = skipsChangelog ? guard : [...inEach(`${APPLY} --if-bumped`), "git diff --exit-code"];
  const stamp = skipsChangelog
    ? [SAVE_NOTES, ...inEach(`${APPLY} --if-bumped --commit --notes-file "$RUNNER_TEMP/notes.md"`)]
    : inEach(`${APPLY} --if-bumped --commit`);
  const naming = id === undefined ? `give the release-please step "id: release", and ` : "";
  return {
    edits,
    byHand: `In ${workflow.file}, ${naming}put these steps around it. They stamp the release pull request, and fail a release that is unstamped.\n${steps(id ?? "release", install, { check, guard, stamp })}`,
  };
}

const SAVE_NOTES = `node -p 'JSON.parse(process.env.PRS).find((pr) => pr.headBranchName === process.argv[1]).body' "$branch" >"$RUNNER_TEMP/notes.md"`;

function steps(
  id: string,
  install: string,
  { check, guard, stamp }: Record<"check" | "guard" | "stamp", string[]>,
): string {
  return `  - uses: actions/checkout@v5
    with:
      fetch-depth: 0
  - uses: actions/setup-node@v5
    with:
      node-version: 24
      package-manager-cache: false
  - run: ${install}
  - name: Stop at a merged release that is unstamped
    run: |
      ${check.join("\n      ")}
  # The release-please step goes here.
  - if: steps.${id}.outputs.releases_created == 'true'
    name: Check the new tags
    run: |
      git fetch --tags origin
      ${guard.join("\n      ")}
  - if: steps.${id}.outputs.prs_created == 'true'
    name: Stamp the release pull requests
    env:
      PRS: \${{ steps.${id}.outputs.prs }}
    run: |
      git config user.name "github-actions[bot]"
      git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
      git fetch --tags origin
      for branch in $(node -p 'JSON.parse(process.env.PRS).map((pr) => pr.headBranchName).join(" ")'); do
        git switch --force-create "$branch" "origin/$branch"
        ${stamp.join("\n        ")}
        git push origin "$branch"
      done
      git switch "$GITHUB_REF_NAME"`;
}
