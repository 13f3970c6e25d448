import { join } from "node:path";
import type { History } from "../../history/history.js";
import { searchReleases } from "../../history/search.js";
import { LIMITS } from "../../io/limits.js";
import { asUtf8 } from "../../io/read/as-utf8.js";
import type { Folders } from "../../io/read/location.js";
import { peekBytes } from "../../io/read/read-file.js";
import { textFinder } from "../../io/read/text-finder.js";
import type { Presence } from "../../rule/presence.js";
import { isSetAside } from "../annotations/skipped-files.js";
import { traceEvidence } from "../floors/trace-evidence.js";

/** The first of some files of the work tree that has a text. Paths are from the root, and lines count from 1. */
export function findText(
  { root }: Folders,
  paths: Iterable<string>,
  text: string,
): { path: string; line: number } | undefined {
  const plain = (written: string): string => written.replaceAll("\r", "");
  for (const path of paths) {
    const saved = peekBytes(join(root, path), path, LIMITS.textBytes);
    const content = saved ? plain(asUtf8(saved).toString()) : "";
    const start = content.indexOf(plain(text));
    if (start !== -1) return { path, line: content.slice(0, start).split("\n").length };
  }
  return undefined;
}

/** Which releases have a text in one file, under its earlier names too, as for a floor's evidence. */
export async function traceTextIn(history: History, path: string, text: string): Promise<Presence> {
  const find = textFinder([text]);
  const file = { floors: [text], byPresence: [], byContent: (content: Uint8Array) => [...find(content)] };
  return (await traceEvidence(history, new Map([[path, file]]), new Set())).get(text)!;
}

/** Which releases have a text in any file but tests, vendored code and changelogs. */
export async function traceText(history: History, text: string): Promise<Presence> {
  const { readable } = history.timeline;
  const among = (path: string): boolean => !isSetAside(path.slice(history.folder.length));
  const found = await searchReleases(
    history,
    readable.map((release) => ({ release, among, texts: [text] })),
    textFinder,
  );
  const carrying = new Set(readable.flatMap(({ commit }, at) => (found[at] === undefined ? [] : commit)));
  return ({ commit }) => (commit === undefined ? "unreadable" : carrying.has(commit) ? "carries" : "lacks");
}
