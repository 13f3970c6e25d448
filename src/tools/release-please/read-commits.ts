import type { Message } from "../shared/coming-commits.js";
import type { Convention } from "../shared/conventional.js";

/** One entry of release-please's notes. A commit may have several, or none. */
export interface ParsedChange {
  readonly commit: Message;
  readonly type: string;
  readonly scope: string | undefined;
  readonly subject: string;
  /** What it breaks. */
  readonly breaks: string | undefined;
  readonly releaseAs: string | undefined;
}

interface SyntaxNode {
  readonly type: string;
  readonly value?: string;
  readonly children?: readonly SyntaxNode[];
}

/** A later paragraph that starts with one of these types is read as a commit of its own. */
const NEXT_MESSAGE =
  /\r?\n\r?\n(?=(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(?:\(.*?\))?: )/;
const NESTED = /BEGIN_NESTED_COMMIT([^]*?)(?:END_NESTED_COMMIT|(?=BEGIN_NESTED_COMMIT)|$)/g;

/** Reads commits with release-please's parser, which is stricter than conventional-changelog's. */
export async function loadCommitReader(): Promise<(commits: readonly Message[]) => ParsedChange[]> {
  const { parser } = await import("@conventional-commits/parser");

  function changesIn(commit: Message, text: string): ParsedChange[] {
    let parts: readonly SyntaxNode[];
    try {
      parts = parser(text).children;
    } catch {
      // release-please leaves out a message that it cannot parse, whatever its subject.
      return [];
    }
    const summary = parts.find(({ type }) => type === "summary");
    const body = parts.find(({ type }) => type === "body");
    const footers = parts.filter(({ type }) => type === "footer");
    const footerValue = (token: RegExp): string | undefined =>
      footers
        .flatMap((footer) => (token.test(textOf(find(footer, "token"))) ? textOf(find(footer, "value")) : []))
        .at(-1);
    const subject = textOf(find(summary, "text"));
    const inBody =
      find(body, "breaking-change") &&
      textOf(body)
        .split(/BREAKING[ -]CHANGE:?/)[1]
        ?.trim()
        .split(/\n\s*\n/)[0];
    const own = {
      commit,
      type: textOf(find(summary, "type")),
      scope: find(summary, "scope")?.value,
      subject,
      breaks: footerValue(/^BREAKING[ -]CHANGE/) || inBody || (find(summary, "breaking-change") && subject),
      releaseAs: footerValue(/^release-as$/i),
    };
    // A footer such as "feat: zip" is one more change.
    const more = footers.filter(
      (footer) => find(footer, "type") && !textOf(find(footer, "separator")).includes("#"),
    );
    return [...more.flatMap((footer) => changesIn(commit, asMessage(footer))), own];
  }

  return (commits) =>
    commits.flatMap((commit) => {
      const nested = [...commit.message.matchAll(NESTED)].map(([, text = ""]) => text);
      const messages = [...commit.message.replace(NESTED, "").split(NEXT_MESSAGE), ...nested];
      return messages.flatMap((text) => changesIn(commit, text));
    });
}

function find(node: SyntaxNode | undefined, type: string): SyntaxNode | undefined {
  return node?.type === type ? node : node?.children?.map((inner) => find(inner, type)).find(Boolean);
}

function textOf(node: SyntaxNode | undefined): string {
  return node?.children?.map(textOf).join("") ?? node?.value ?? "";
}

function asMessage(footer: SyntaxNode): string {
  const token = find(footer, "token");
  const scope = find(token, "scope")?.value;
  const mark = find(token, "breaking-change") ? "!" : "";
  return `${textOf(find(token, "type"))}${scope ? `(${scope})` : ""}${mark}: ${textOf(find(footer, "value"))}`;
}

/** Has `writer` render the changes that release-please would read. It keeps reverted commits. */
export function withReader(
  writer: Convention,
  read: (commits: readonly Message[]) => ParsedChange[],
): Convention {
  return {
    parse: (commits) =>
      Promise.resolve(read(commits).map(({ commit, type }) => ({ hash: commit.hash, type, notes: [] }))),
    recommend(commits) {
      const changes = read(commits);
      if (changes.some(({ breaks }) => breaks)) return Promise.resolve("major");
      return Promise.resolve(
        changes.some(({ type }) => type === "feat" || type === "feature") ? "minor" : "patch",
      );
    },
    render: (commits, version) => writer.render(read(commits).map(plainMessage), version),
  };
}

/** A message that every parser reads alike. */
function plainMessage({ commit, type, scope, subject, breaks, releaseAs }: ParsedChange): Message {
  const footers = [
    releaseAs ? `Release-As: ${releaseAs}` : [],
    breaks ? `BREAKING CHANGE: ${breaks.replace(/\s+/g, " ")}` : [],
  ].flat();
  const header = `${type.replace(/\W/g, "_")}${scope ? `(${scope})` : ""}: ${subject}`;
  return { ...commit, message: [header, ...footers].join("\n\n") };
}
