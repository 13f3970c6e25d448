import type { Notice } from "../notice.js";
import { count, listOf } from "../report.js";

/** The facts of each notice that is no problem of one claim. */
interface Facts {
  "not-proven": { reason: string; remedy: string };
  "changelog-unread": { text: string };
  "notes-missing": { changelog: string; versions: readonly string[] };
  "evidence-absent": { floor: string; isReleased: boolean };
  "evidence-remains": { floor: string };
  baseline: { version: string; total: number };
  "lockfile-stale": { lockfile: string; command: string };
  "bundle-unchecked": { manifest: string };
  "requirement-unquoted": { file: string; line: number };
  "use-unreleased": { file: string; line: number; floor: string; isDependency: boolean };
  "packages-hidden": { folders: readonly string[] };
  "left-pending": { floors: readonly string[]; why: string };
  "merged-after-bump": { floors: readonly string[]; version: string };
  "keyword-missing-on-base": { file: string; line: number; message: string; base: string };
  "release-not-due": { version: string };
  "tag-unknown": { tag: string; pattern: string; config: string };
  "stamps-uncommitted": { commands: readonly string[] };
  /** From a release tool's folder, or from `init`, which have their own words. */
  "set-up": { text: string };
}

const NOTICES: { readonly [Kind in keyof Facts]: (facts: Facts[Kind]) => Omit<Notice, "kind"> } = {
  "not-proven": ({ reason, remedy }) => ({
    text: `Not proven against git: ${reason}.\n${remedy}`,
    standsAlone: true,
  }),
  "changelog-unread": ({ text }) => ({ text }),
  "notes-missing": ({ changelog, versions }) => ({
    text: `${changelog} has no notes for ${listOf(versions)}, so no keyword was checked there.`,
  }),
  "evidence-absent": ({ floor, isReleased }) => ({
    text: `The work tree does not show the evidence of ${floor}, so a cut would be refused.${isReleased ? ` If the feature is gone, give its row removed: "next".` : ""}`,
    stopsCut: true,
  }),
  "evidence-remains": ({ floor }) => ({
    text: `${floor} is marked as removed, but the work tree shows its evidence, so a cut would be refused.`,
    stopsCut: true,
  }),
  baseline: ({ version, total }) => ({
    text: `The baseline leaves out ${count(total, "annotation")} that ${version} already had.`,
  }),
  "lockfile-stale": ({ lockfile, command }) => ({
    text: `${lockfile} must follow the raised range. Renew it with "${command}", and commit it too.`,
    standsAlone: true,
  }),
  "bundle-unchecked": ({ manifest }) => ({
    text: `${manifest} starts a bundle that was not checked, since "manifests.files" does not match it.`,
  }),
  "requirement-unquoted": ({ file, line }) => ({
    file,
    line,
    text: `${file}:${line}: quote this requirement. An engine's parser reads it as a number, which the gate refuses.`,
  }),
  "use-unreleased": ({ file, line, floor, isDependency }) => ({
    file,
    line,
    text: `${file}:${line} uses ${floor}, which this engine has not released.${isDependency ? "" : ` Its releases refuse ">= next".`}`,
  }),
  "packages-hidden": ({ folders }) => ({
    text: `A sparse checkout hides ${listOf(folders)}, so nothing there was checked.`,
  }),
  "left-pending": ({ floors, why }) => ({
    text: `Left pending: ${listOf(floors)}. No release is being cut: ${why}`,
  }),
  "merged-after-bump": ({ floors, version }) => ({
    text: `Merged after the bump to ${version}, and left pending: ${listOf(floors)}. If the tag will include them, cut with --release ${version}.`,
    standsAlone: true,
  }),
  "keyword-missing-on-base": ({ file, line, message, base }) => ({
    file,
    line,
    text: `${file}:${line}: ${message}\nThe floor is already on ${base}, so this branch is not the cause.`,
  }),
  "release-not-due": ({ version }) => ({
    text: `Nothing triggers a release yet, so this plans for ${version}.`,
  }),
  "tag-unknown": ({ tag, pattern, config }) => ({
    text: `The guard will not take ${tag} for a release's tag. Set "tag": ${JSON.stringify(pattern)} in ${config}.`,
  }),
  "stamps-uncommitted": ({ commands }) => ({
    text: [
      "No plugin commits these pins, so only what is published has them. Record them in a pull request:",
      ...commands,
    ].join("\n  "),
  }),
  "set-up": ({ text }) => ({ text, standsAlone: true }),
};

export function notice<Kind extends keyof Facts>(kind: Kind, facts: Facts[Kind]): Notice {
  return { kind, ...NOTICES[kind](facts) };
}
