/** A file that differs between two trees. A side has no blob where there is no regular file. */
export interface BlobChange {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export interface RawDiff {
  /** Empty where git printed none. */
  readonly commit: string;
  /** `formerPath` differs from `path` for a rename. */
  readonly changes: (BlobChange & { readonly formerPath: string })[];
}

/** Makes git print what `parseRawDiffs` reads. */
export const RAW = ["-z", "--raw", "--no-abbrev"];

/** Each commit's id is followed by ":mode mode id id status" and one path, or two for a rename. */
export function parseRawDiffs(output: string): RawDiff[] {
  const diffs: RawDiff[] = [];
  const fields = output.split("\0").values();
  for (const untrimmed of fields) {
    const field = untrimmed.trim();
    if (!field.startsWith(":")) {
      if (field !== "") diffs.push({ commit: field, changes: [] });
      continue;
    }
    const [oldMode, newMode, before, after, status] = field.split(" ");
    const formerPath = fields.next().value ?? "";
    if (diffs.length === 0) diffs.push({ commit: "", changes: [] });
    diffs.at(-1)?.changes.push({
      path: status?.startsWith("R") ? (fields.next().value ?? "") : formerPath,
      formerPath,
      before: oldMode?.startsWith(":100") ? before : undefined,
      after: newMode?.startsWith("100") ? after : undefined,
    });
  }
  return diffs;
}
