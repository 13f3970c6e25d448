import { join, resolve } from "node:path";
import { escapeRegExp } from "../../../io/config/placeholder-rule.js";
import { textInHead, uncommittedFiles } from "../../../io/git/commit-files.js";
import { LIMITS } from "../../../io/limits.js";
import { globFromRoot, globTest } from "../../../io/read/listing.js";
import { pathFrom } from "../../../io/read/location.js";
import { readBytes } from "../../../io/read/read-file.js";
import { valuesReplaced } from "../../../io/write/find-stamps.js";
import { stamp } from "../../../versions/stamp-format.js";
import type { PlannedCut } from "./cut-project.js";
import type { OpenProject } from "../load/open-project.js";

/** How a file differs from HEAD. Stamps are there when an earlier run wrote them, and never came to its commit. */
export interface Uncommitted {
  readonly hasStamps: boolean;
  readonly hasOtherChanges: boolean;
}

/** The uncommitted changes in the files where these cuts may have claims, by path from the top of the repository. */
export async function readUncommitted(
  root: string,
  cuts: readonly PlannedCut[],
): Promise<Map<string, Uncommitted>> {
  const owners = cuts.map((cut) => ({ cut, hasClaims: claimsTest(cut), stamps: stampsOf(cut) }));
  const found = new Map<string, Uncommitted>();
  for (const [path, { isPartlyStaged }] of await uncommittedFiles(root)) {
    const own = owners.filter(({ hasClaims }) => hasClaims(path));
    const after =
      own.length > 0 ? readBytes(join(root, path), path, LIMITS.textBytes)?.toString() : undefined;
    if (after === undefined) continue;
    const before = (await textInHead(root, path)) ?? "";
    const texts = own.flatMap(({ stamps }) => stamps).sort((left, right) => right.length - left.length);
    const stamps = new RegExp(String.raw`(?<!\d\.?)(?:${texts.map(escapeRegExp).join("|")})(?!\.?\d)`);
    const replaced = valuesReplaced(before, after, stamps);
    const pending = replaced?.filter((value) =>
      own.some(({ cut }) => isPending(value, cut.loaded) || isInRange(value, before, cut)),
    );
    found.set(path, {
      hasStamps: pending ? pending.length > 0 : after.split(stamps).length > before.split(stamps).length,
      hasOtherChanges: isPartlyStaged || replaced === undefined || replaced.length !== pending?.length,
    });
  }
  return found;
}

function claimsTest({
  loaded: { location, config, table, releases, project },
  edits,
}: PlannedCut): (path: string) => boolean {
  const { root, cwd } = location;
  const { mirrors, manifests, placeholders, annotations } = config;
  const tests = [mirrors, manifests, ...placeholders, annotations && (annotations.files ?? { globs: ["**"] })]
    .filter((setting) => setting !== undefined)
    .map(({ globs }) => globTest(globs.map((glob) => globFromRoot(location, glob))));
  const sources = [
    table?.source ?? [],
    ...project.manifests.map(({ source }) => source),
    ...edits.map(({ at }) => at.source),
  ].flat();
  const named = new Set(sources.map(({ path }) => pathFrom(root, path)));
  const changelog = pathFrom(root, resolve(cwd, releases.changelog ?? "."));
  return (path) => named.has(path) || (path !== changelog && tests.some((test) => test(path)));
}

/** Every way in which the cut writes its version. */
function stampsOf({ loaded: { config, releases }, version }: PlannedCut): string[] {
  const formats = [
    undefined,
    "{version}",
    "{short}",
    "{major}.{minor}",
    ...config.placeholders.map(({ format }) => format),
  ];
  return formats.map((format) => stamp(format, version, releases.versions));
}

/** A bump replaces a release's number, and a stamp never does. */
function isPending(value: string, { config, releases: { tags, versions } }: OpenProject): boolean {
  if (config.placeholders.some(({ pattern }) => value.search(pattern) !== -1)) return true;
  return /^\S{1,100}$/.test(value) && !tags.has(versions.read(value) ?? "");
}

/** A raised range is the exception: it replaces a number under the engine's name. */
function isInRange(value: string, before: string, { loaded }: PlannedCut): boolean {
  const names = new Set(loaded.project.manifests.flatMap(({ dependency }) => dependency?.engine ?? []));
  return [...names].some((name) =>
    new RegExp(String.raw`"${escapeRegExp(name)}"\s*:\s*"[^"]*${escapeRegExp(value)}`).test(before),
  );
}
