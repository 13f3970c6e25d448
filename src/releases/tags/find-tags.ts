import { posix } from "node:path";
import type { Repository } from "../../io/git/repository.js";
import { GitError } from "../../io/git/run.js";
import { byNumbers, type Parts } from "../../versions/parts.js";
import type { Unproven } from "../project-releases.js";
import type { Declarations } from "../version-files/read-declarations.js";
import { packageTags } from "./package-tags.js";
import { rootTags } from "./root-tags.js";
import { inAnyForm, tagsInForms, type Tag } from "./tag-index.js";
import { isGenericStem, parseTagName, stemOf } from "./tag-name.js";
import { withoutOutliers } from "./tag-order.js";

export interface TagQuery {
  readonly repository: Repository | undefined;
  /** The project's folder, from the top of the repository. */
  readonly folder: string;
  /** The config's `tag`. */
  readonly forms: readonly string[] | undefined;
  readonly declarations: Declarations;
  /** The highest versions that the changelog and the version files name. */
  readonly known: readonly Parts[];
}

export interface FoundTags {
  /** In ascending order of their numbers. Their versions are not read yet, so some may turn out to be no release. */
  readonly tags: readonly Tag[];
  /** They are named after a package in a folder, and are not the whole repository's. */
  readonly isOwn: boolean;
  readonly doubt: Unproven | undefined;
  /** The version in a tag's name, if a tag of that name would be this project's. */
  versionOf(name: string): Parts | undefined;
}

/** Go leaves the folder of a major version out of its tags: the module in `sub/v2` has `sub/v2.x`, and `sub` the rest. */
export async function findTags(query: TagQuery): Promise<FoundTags> {
  const { isGoModule, goMajors } = query.declarations;
  if (!isGoModule || query.forms !== undefined) return tagsByName(query);
  const [, parent, major] = /^(.*\/|)v([2-9]|[1-9]\d+)$/.exec(query.folder) ?? [];
  const found = await tagsByName(major === undefined ? query : { ...query, forms: [`${parent}v{version}`] });
  const isOwn = ({ numbers: [first = ""] }: Parts): boolean =>
    major === undefined ? !goMajors.includes(first) : first === major;
  return {
    ...found,
    tags: found.tags.filter(({ version }) => isOwn(version)),
    versionOf(name) {
      const version = found.versionOf(name);
      return version && isOwn(version) ? version : undefined;
    },
  };
}

async function tagsByName(query: TagQuery): Promise<FoundTags> {
  const { repository, folder, forms, declarations, known } = query;
  const names =
    folder === "" ? [] : [folder, ...declarations.names].map((name) => stemOf(posix.basename(name)));
  const namesPackage = (form: string): boolean =>
    names.some((name) => name !== "" && stemOf(form).includes(name));
  if (forms !== undefined) {
    const tags = repository === undefined ? [] : tagsInForms(repository, forms);
    return {
      tags,
      isOwn: forms.every(namesPackage),
      doubt: undefined,
      versionOf: (name) => inAnyForm(name, forms)?.version,
    };
  }
  const owner = { stems: declarations.names.map(stemOf).filter(Boolean), known: known.toSorted(byNumbers) };
  const found = (stems: readonly string[], tags: readonly Tag[], doubt?: Unproven): FoundTags => ({
    tags,
    isOwn: !stems.includes("") && tags.every(({ form }) => namesPackage(form)),
    doubt,
    versionOf(name) {
      const tag = parseTagName(name);
      const stem = stemOf(tag?.form ?? "");
      return stems.includes(stem) || (stems.includes("") && isGenericStem(stem)) ? tag?.version : undefined;
    },
  });
  if (repository === undefined) return found(["", ...owner.stems], []);
  try {
    const { stems, tags, doubt } = await (folder === ""
      ? rootTags(repository, owner)
      : packageTags(repository, { ...owner, folder, declarations }));
    return found(stems, await withoutOutliers(repository, tags), doubt);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const reason = `git could not show which tags are this project's (${error.message})`;
    return found(["", ...owner.stems], [], { reason, remedy: "Fetch the tags again: git fetch --tags" });
  }
}
