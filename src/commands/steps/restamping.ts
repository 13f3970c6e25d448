import { globFromRoot, globTest } from "../../io/read/listing.js";
import { pathFrom } from "../../io/read/location.js";
import { matchEach } from "../../io/read/time-limit.js";
import { editedText, editsByFile } from "../../io/write/apply-edits.js";
import type { Edit } from "../../io/write/edit.js";
import type { Site } from "./packages.js";

/** Refuses a pattern that still matches where it was stamped, since each later release would overwrite the stamp. */
export function refuseRestamping({ location, config }: Site, edits: readonly Edit[]): void {
  for (const { token, pattern, globs, error } of config.placeholders) {
    if (token !== undefined) continue;
    const isSearched = globTest(globs.map((glob) => globFromRoot(location, glob)));
    const files = editsByFile(edits)
      .filter(({ source }) => isSearched(pathFrom(location.root, source.path)))
      .map((edited) => ({ ...edited, file: edited.source.file }));
    matchEach(files, (edited) => {
      const stamps = new Map<number, Edit>();
      let shift = 0;
      for (const edit of edited.edits.toSorted((left, right) => left.at.start - right.at.start)) {
        for (let offset = 0; offset < edit.text.length; offset++)
          stamps.set(edit.at.start + shift + offset, edit);
        shift += edit.text.length - (edit.at.end - edit.at.start);
      }
      for (const { index } of editedText(edited).matchAll(pattern)) {
        const stamp = stamps.get(index);
        if (stamp !== undefined)
          throw error(
            `this "pattern" matches its own stamp, ${JSON.stringify(stamp.to)} in ${edited.file}, so every release would stamp it again.`,
          );
      }
    });
  }
}
