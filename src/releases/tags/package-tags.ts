import { posix } from "node:path";
import { oncePer } from "../../collections/once-per.js";
import { readObjects } from "../../io/git/objects.js";
import type { Repository } from "../../io/git/repository.js";
import { GitError } from "../../io/git/run.js";
import { byNumbers, type Parts } from "../../versions/parts.js";
import { versionInRevision } from "../version-files/choose-version-file.js";
import {
  readDeclarations,
  statedVersions,
  type Declarations,
  type DeclaredFile,
} from "../version-files/read-declarations.js";
import { packageFolders } from "./package-folders.js";
import { rootTags } from "./root-tags.js";
import { ascendingTags, tagIndex, type Series, type Tag } from "./tag-index.js";
import { isGenericStem, stemOf } from "./tag-name.js";
import { matchesOf, type OwnTags, type TagOwner } from "./tag-owner.js";

export interface PackageOwner extends TagOwner {
  /** From the top of the repository. */
  readonly folder: string;
  readonly declarations: Declarations;
}

interface Root extends OwnTags {
  readonly stated: readonly Parts[];
  /** The stems of the tags that it has. */
  readonly adopted: readonly string[];
}

/** The tags of a project in a folder: those with its name, and the repository's own where it is released with them. */
export async function packageTags(repository: Repository, owner: PackageOwner): Promise<OwnTags> {
  const { folder, declarations } = owner;
  const index = tagIndex(repository);
  const sure = [...owner.stems, stemOf(folder)].filter(Boolean);
  const short = [folder, ...owner.stems].map((name) => stemOf(posix.basename(name))).filter(Boolean);
  const named = [...new Set(sure)].flatMap((stem) => index.get(stem) ?? []);
  for (const series of [...new Set(short)].flatMap((stem) =>
    sure.includes(stem) ? [] : (index.get(stem) ?? []),
  ))
    if (await isShortName(repository, series, owner, named)) named.push(series);
  const tags = ascendingTags(named.flatMap((series) => series.tags));
  const stems = [...sure, ...short];
  const hasOtherTags = index.size > named.length;
  if (tags.length > 0 && (declarations.isGoModule || ![...index.keys()].some(isGenericStem)))
    return { tags, stems };
  if (!hasOtherTags) return { tags, stems: [...stems, ""] };

  const root = await rootOf(repository);
  // The main module of a Maven or Gradle build has the name of the whole project.
  if (named.length > 0 && named.every(({ stem }) => root.adopted.includes(stem))) return root;
  // A package may have left the shared releases for tags of its own, or joined them.
  const [first, last] = [tags[0], tags.at(-1)];
  const spans =
    first && last
      ? [
          root.tags.filter(({ version }) => byNumbers(version, first.version) < 0),
          root.tags.filter(({ version }) => byNumbers(version, last.version) > 0),
        ]
      : [root.tags];
  const shared: Tag[] = [];
  for (const span of spans)
    if (await isReleasedWith(repository, span, owner, first ? undefined : root)) shared.push(...span);
  if (shared.length === 0) return { tags, stems: root.tags.length === 0 ? [...stems, ""] : stems };
  return { tags: ascendingTags([...tags, ...shared]), stems: [...stems, ...root.stems], doubt: root.doubt };
}

/** `cli@1.0.0` may mean `@acme/cli`, or the folder `packages/cli`, or another package that is called so too. */
async function isShortName(
  repository: Repository,
  series: Series,
  owner: PackageOwner,
  surely: readonly Series[],
): Promise<boolean> {
  if (owner.declarations.isGoModule && series.tags.every(({ form }) => form.endsWith("/v{version}")))
    return false;
  const highest = series.tags.at(-1)!.version;
  // A former name ends where the present one starts.
  if (surely.length > 0)
    return (
      matchesOf(series, owner) > 0 && surely.every(({ tags }) => byNumbers(highest, tags[0]!.version) < 0)
    );
  const namesakes = (await packageFolders(repository)).filter(
    (folder) =>
      folder !== owner.folder &&
      folder.toLowerCase().replaceAll("_", "-").endsWith(series.stem) &&
      stemOf(posix.basename(folder)) === series.stem,
  );
  if (namesakes.length === 0 && owner.known.length === 0) return true;
  if (namesakes.length === 0 && matchesOf(series, owner) > 0) return true;
  return owner.known.some((version) =>
    namesakes.length === 0 ? byNumbers(version, highest) >= 0 : byNumbers(version, highest) === 0,
  );
}

const rootOf = oncePer(async (repository: Repository): Promise<Root> => {
  const declarations = await readDeclarations({ cwd: repository.root, root: repository.root }, undefined);
  const stated = statedVersions(declarations);
  const own = await rootTags(repository, {
    stems: declarations.names.map(stemOf),
    known: stated.sort(byNumbers),
  });
  return { ...own, stated, adopted: [...new Set(own.tags.map(({ form }) => form))].map(stemOf) };
});

/** Whether these tags of the repository's are the package's releases. `root` is given when it has no others. */
async function isReleasedWith(
  repository: Repository,
  tags: readonly Tag[],
  owner: PackageOwner,
  root: Root | undefined,
): Promise<boolean> {
  const { configured, files, isGoModule } = owner.declarations;
  const highest = tags.at(-1)?.version;
  if (highest === undefined) return false;
  const file = configured ?? files.find(({ stated }) => stated !== undefined);
  const stated = file?.stated;
  if (file === undefined || stated === undefined) {
    if (root === undefined || owner.known.length === 0) return root !== undefined && !isGoModule;
    return matchesOf({ stem: "", tags }, owner) * 2 >= owner.known.length;
  }
  const isInStep = [highest, ...(root?.stated ?? [])].some((version) => byNumbers(version, stated) === 0);
  if (root !== undefined && (file.isShared || isInStep)) return true;
  const tag = tags.findLast(({ version }) => byNumbers(version, stated) <= 0);
  return tag !== undefined && statesVersionAt(repository, tag, owner.folder, file);
}

async function statesVersionAt(
  repository: Repository,
  tag: Tag,
  folder: string,
  file: DeclaredFile,
): Promise<boolean> {
  let text = "";
  try {
    const name = `${tag.commit}:${posix.join(folder, file.source.file)}`;
    await readObjects(repository, [name], (content) => (text = content.toString()));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
  }
  const version = await versionInRevision(file, text);
  return version !== undefined && byNumbers(version, tag.version) === 0;
}
