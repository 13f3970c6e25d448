import { groupBy } from "../collections/group-by.js";

/** What is worth knowing and is no fault, put into words. */
export interface Notice {
  /** That of its entry in the catalogue. */
  readonly kind: string;
  /** With its place, where it has one. */
  readonly text: string;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  /** The id of the exception that kept it from being a finding. */
  readonly exception?: string | undefined;
  /** A green report may then not say that all holds. */
  readonly stopsCut?: boolean | undefined;
  /** Another of its kind cannot stand for it, so it is always shown. */
  readonly standsAlone?: boolean | undefined;
}

/** Makes like notices one, which has their count and the first one's words and place. */
export function foldNotices(notices: readonly Notice[], verbose = false): readonly Notice[] {
  if (verbose) return notices;
  const groups = groupBy(
    notices.map((notice, at) => [notice.standsAlone ? `${at}` : (notice.exception ?? notice.kind), notice]),
  );
  return [...groups.values()].flatMap(([first, ...rest]) => {
    if (first === undefined || rest.length === 0) return first ?? [];
    return {
      ...first,
      text: `${rest.length + 1} notices like this one (--verbose lists them):\n${first.text}`,
    };
  });
}
