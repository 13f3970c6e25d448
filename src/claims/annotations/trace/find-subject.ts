import { posix } from "node:path";
import type { Subject } from "../../../rule/annotations/statement.js";
import type { Inquiry } from "./archive.js";
import { UNREADABLE, type Digest } from "./digest.js";
import { FACTS } from "./facts.js";
import { isCapitalised } from "./members.js";
import type { Past } from "./past.js";
import type { FileVersion } from "./release-files.js";
import { wordHash } from "./words.js";

export function isDeclared({ kind }: Subject): boolean {
  return kind === "declaration" || kind === "key";
}

/** Whether a file certainly declares a subject. */
export function declares(digest: Digest, subject: Subject): boolean {
  return isDeclared(subject) && digest.count(FACTS.overload(subject)) > 0;
}

/** Whether the subject's own file may have it. A new overload is told apart only if the old ones are still there. */
export function mayContain(digest: Digest, subject: Subject, later: Digest): boolean {
  if (digest === UNREADABLE || declares(digest, subject)) return true;
  if (subject.kind === "term") return digest.count(FACTS.word(wordHash(subject.name))) > 0;
  const namesakes = subject.signature === undefined ? 0 : digest.count(FACTS.declared(subject));
  if (namesakes > 0) return later.count(FACTS.declared(subject)) <= namesakes;
  return digest.count(FACTS.code(subject.name)) > 0;
}

/** Whether a release may have a subject in some file other than `own`. */
export function* mayBeElsewhere(
  past: Past,
  path: string,
  subject: Subject,
  version: string,
  own: FileVersion | undefined,
): Inquiry<boolean> {
  if (subject.kind === "declaration") {
    // A type in a file of its own may have been nested in another.
    if (
      own === undefined &&
      subject.scope === "" &&
      isCapitalised(subject.name) &&
      (yield* past.anywhere(version, FACTS.code(subject.name), { like: path }))
    )
      return true;
    for (const scope of subject.bases ?? [])
      if (yield* past.anywhere(version, FACTS.overload({ ...subject, scope }), { like: path })) return true;
    return yield* past.anywhere(version, FACTS.declared(subject), { like: path, except: own?.path });
  }
  // A nested key belongs to its file, unless the file itself may have had another name.
  if (subject.kind === "key" && subject.scope !== "" && own !== undefined) return false;
  const hash = wordHash(subject.name);
  const hasName = (file: FileVersion): boolean =>
    file.path.split("/").some((name) => wordHash(posix.parse(name).name) === hash);
  if (subject.kind === "file" && (own !== undefined || past.files.all(version).some(hasName))) return true;
  return yield* past.anywhere(version, FACTS.word(hash));
}
