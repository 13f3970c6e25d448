import { carriesKeyword } from "../../rule/keyword.js";
import { cancelledAmong } from "../../rule/reverts.js";
import { subjectOf, type ComingCommits, type Message } from "./coming-commits.js";
import type { Convention } from "./conventional.js";

/** Why the coming notes lack a keyword. It is worded in `reporters/catalogue`. */
export type Omission =
  | (CommitCause & { readonly remedy: CommitRemedy })
  | ChangesetCause
  | { readonly kind: "not-in-unreleased"; readonly changelog: string };

export type CommitCause =
  | { readonly kind: "no-commit" }
  | { readonly kind: "hidden-type"; readonly commit: Message; readonly type: string }
  | { readonly kind: "reverted"; readonly commit: Message }
  | { readonly kind: "squashed"; readonly commit: Message; readonly title: string }
  | {
      readonly kind:
        | "not-conventional"
        | "breaking-mark"
        | "unparsed"
        | "elsewhere"
        | "in-body"
        | "unmentioned";
      readonly commit: Message;
    };

export interface CommitRemedy {
  /** The notes will come from the pull request's title. */
  readonly isSquash: boolean;
  /** Only some types of commit reach the notes. */
  readonly needsType: boolean;
  readonly takesEmpty: boolean;
}

export type ChangesetCause =
  | { readonly kind: "no-changeset"; readonly packageName: string }
  | {
      readonly kind: "not-in-changesets" | "other-package";
      readonly packageName: string;
      readonly files: string[];
    };

/** The commit that has a keyword or wrote its row, if that was reverted and no commit that stands has the keyword. */
export function revertedCommit(
  { commits, squashed }: ComingCommits,
  keywords: readonly string[],
  origin: string | undefined,
): Message | undefined {
  const all = [...commits, ...squashed];
  const cancelled = cancelledAmong(all.map(subjectOf));
  const inSubject = (commit: Message): boolean => carriesKeyword(subjectOf(commit), keywords);
  if (all.some((commit, at) => !cancelled[at] && inSubject(commit))) return undefined;
  const undone = all.filter((commit, at) => cancelled[at] && (inSubject(commit) || commit.hash === origin));
  // A row that was written after the revert came with a second try at the feature.
  const written = all.findIndex(({ hash }, at) => hash === origin && !cancelled[at]);
  return written !== -1 && undone.every((commit) => all.indexOf(commit) > written)
    ? undefined
    : undone.at(-1);
}

/** Finds the commit that hides a keyword. Without a `convention`, the notes list every subject. */
export async function commitOmission(
  coming: ComingCommits,
  convention: Convention | undefined,
  keywords: readonly string[],
  origin: string | undefined,
): Promise<Omission> {
  const { squashed, elsewhere, title, takesEmpty } = coming;
  const cancelled = cancelledAmong(coming.commits.map(subjectOf));
  const commits = coming.commits.filter((_commit, at) => !cancelled[at]);
  const remedy = { isSquash: title !== undefined, needsType: convention !== undefined, takesEmpty };
  const inSubject = (commit: Message): boolean => carriesKeyword(subjectOf(commit), keywords);

  const hidden = commits.find(inSubject);
  if (hidden && convention) return { ...(await whyHidden(hidden, commits, convention)), remedy };
  const outside = elsewhere.find(inSubject);
  if (outside) return { kind: "elsewhere", commit: outside, remedy };
  const lost = squashed.find(inSubject);
  if (lost && title !== undefined) return { kind: "squashed", commit: lost, title, remedy };
  const inBody = commits.find(({ message }) => carriesKeyword(message, keywords));
  if (inBody) return { kind: "in-body", commit: inBody, remedy };
  const silent = commits.find(({ hash, message }) =>
    title === undefined ? hash === origin : message === title,
  );
  return silent ? { kind: "unmentioned", commit: silent, remedy } : { kind: "no-commit", remedy };
}

async function whyHidden(
  commit: Message,
  all: readonly Message[],
  convention: Convention,
): Promise<CommitCause> {
  const [alone] = await convention.parse([commit]);
  const survives = (await convention.parse(all)).some(({ hash }) => hash === commit.hash);
  if (alone && !survives) return { kind: "reverted", commit };
  if (alone?.type) return { kind: "hidden-type", commit, type: alone.type };
  const [subject] = await convention.parse([{ ...commit, message: subjectOf(commit) }]);
  if (subject?.type) return { kind: "unparsed", commit };
  return {
    kind: /^\w+(?:\(.*\))?!: /.test(subjectOf(commit)) ? "breaking-mark" : "not-conventional",
    commit,
  };
}
