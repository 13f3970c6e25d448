import type { Trace } from "../../../rule/annotations/model.js";
import type { Inquiry } from "./archive.js";
import type { Digest } from "./digest.js";
import type { Past } from "./past.js";
import type { Probe } from "./probe.js";
import type { FileVersion } from "./release-files.js";

/** The file that one annotation was in at each release, or would have been in. */
export class Lineage {
  readonly past: Past;
  readonly probe: Probe;
  /** Newest first: below `until`, it was in `path`. */
  readonly #moves: { readonly until: string; readonly path: string }[] = [];
  /** The path that it left since the last release. */
  #releasedPath: string;

  constructor(past: Past, probe: Probe) {
    this.past = past;
    this.probe = probe;
    this.#releasedPath = probe.path;
  }

  file(version: string | undefined): FileVersion | undefined {
    if (version === undefined) return undefined;
    const { files, line } = this.past;
    const move = this.#moves.findLast(({ until }) => line.facts.versions.compare(version, until) < 0);
    return files.follow(move?.path ?? this.#releasedPath, version);
  }

  digest(version: string | undefined): Digest {
    return this.past.archive.of(this.file(version));
  }

  /** Without a version, the work tree's. */
  digestOrToday(version: string | undefined): Digest {
    return version === undefined ? this.probe.today() : this.digest(version);
  }

  has(version: string | undefined): boolean {
    return this.probe.isIn(this.digest(version));
  }

  *read(versions: readonly (string | undefined)[]): Inquiry<void> {
    yield [...new Set(versions.map((version) => this.file(version)))];
  }

  /** Where its file is new in a release, looks for it in the files that the release removed. */
  *followRenamedFile(version: string): Inquiry<void> {
    const previous = this.past.line.before(version);
    if (previous === undefined || this.file(previous) !== undefined || !this.has(version)) return;
    const removed = this.past.removed(previous, version);
    yield removed;
    const former = removed.find((file) => this.past.archive.of(file).count(this.probe.fact) > 0);
    if (former !== undefined) this.#moves.push({ until: version, path: former.path });
  }

  /** The first main release whose file has it. A token may be stamped and written anew, so only its last run counts. */
  first(): string | undefined {
    const { main } = this.past.line.facts;
    if (this.probe.annotation.value.kind !== "token") return main.find((version) => this.has(version));
    return main[main.findLastIndex((version) => !this.has(version)) + 1];
  }

  /** Follows it from file to file, and notes whether it may go back further under another name. */
  *firstAnywhere(): Inquiry<Pick<Trace, "first" | "mayBeRenamed">> {
    const { line } = this.past;
    const { fact, annotation } = this.probe;
    const followed = new Set<string | undefined>();
    for (;;) {
      yield* this.read(line.facts.main);
      const first = this.first();
      if (line.before(first) === undefined) return { first };
      const departures = yield* this.past.departures(first);
      const path = departures.from.get(fact);
      const own = this.file(line.before(first))?.path ?? this.probe.path;
      if (path === undefined || followed.has(first))
        return {
          first,
          mayBeRenamed: path !== undefined || departures.mayHaveBecome(annotation.value.key, own),
        };
      followed.add(first);
      if (first === undefined) this.#releasedPath = path;
      else this.#moves.push({ until: first, path });
    }
  }
}
