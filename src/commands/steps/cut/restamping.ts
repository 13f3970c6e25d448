import { pathFrom } from "../../../io/read/location.js";
import { matchEach } from "../../../io/read/time-limit.js";
import { editedText, editsByFile } from "../../../io/write/apply-edits.js";
import type { Edit } from "../../../io/write/edit.js";
import { placeholdersIn } from "../../../rule/annotations/annotation-rule.js";
import { SEMVER } from "../../../versions/semver.js";
import { stamp } from "../../../versions/stamp-format.js";
import type { LoadedProject } from "../load/load-project.js";

/** Refuses a pattern that still matches where it was stamped, since each later release would overwrite the stamp. */
export async function refuseRestamping({ location, config, project }: LoadedProject): Promise<void> {
  if (config.placeholders.every(({ token }) => token !== undefined)) return;
  const { globFromRoot, globTest } = await import("../../../io/read/listing.js");
  // What surrounds a match may be all that the pattern asks for, so the trial is made in the real files.
  const edits = placeholdersIn(project).map(({ at, placeholder }): Edit => {
    const text = stamp(placeholder?.format, "1.2.3", SEMVER);
    return { at, text, from: "", to: text };
  });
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
        const edit = stamps.get(index);
        if (edit !== undefined)
          throw error(
            `this "pattern" matches its own stamp, such as ${JSON.stringify(edit.to)} in ${edited.file}, so every release would stamp it again.`,
          );
      }
    });
  }
}
