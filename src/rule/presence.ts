import type { Release } from "./timeline.js";

/** What one release shows of a thing. */
export type State = "carries" | "lacks" | "unreadable";

/** Which releases have a thing. A release with no commit is always `unreadable`. */
export type Presence = (release: Release) => State;

/** A thing is in a release if any of its places has it. It may be there while one of them cannot be read. */
export function anyOf(places: readonly Presence[]): Presence {
  return (release) => {
    let state: State = release.commit === undefined ? "unreadable" : "lacks";
    for (const place of places) {
      const seen = place(release);
      if (seen === "carries") return seen;
      if (seen === "unreadable") state = seen;
    }
    return state;
  };
}

/** Where the unbroken run of releases that have a thing starts. */
export interface Arrival {
  /** Absent where no release since `lacking` is known to carry it. */
  readonly first: Release | undefined;
  /** The highest release that lacks it. */
  readonly lacking: Release | undefined;
  /** The releases between those two. They cannot be read, so any of them may be the true first. */
  readonly unread: readonly Release[];
}

/** `releases` are in ascending order. */
export function arrivalIn(releases: readonly Release[], presence: Presence): Arrival {
  let [at, firstAt] = [releases.length - 1, releases.length];
  for (; at >= 0; at--) {
    const state = presence(releases[at]!);
    if (state === "lacks") break;
    if (state === "carries") firstAt = at;
  }
  return { first: releases[firstAt], lacking: releases[at], unread: releases.slice(at + 1, firstAt) };
}

/** The releases that lack a thing after an earlier one had it. */
export function gapsIn(releases: readonly Release[], presence: Presence): Release[] {
  const start = releases.findIndex((release) => presence(release) === "carries");
  return start === -1 ? [] : releases.slice(start).filter((release) => presence(release) === "lacks");
}
