import type { Annotation, Clues, Trace } from "../../../rule/annotations/model.js";
import type { Value } from "../../../rule/annotations/statement.js";
import type { Presence, State } from "../../../rule/presence.js";
import type { Release } from "../../../rule/timeline.js";
import type { Versioning } from "../../../versions/versioning.js";
import type { FilePast, Sighting } from "./file-past.js";
import { alikeIn, type Mark } from "./marks.js";
import { announcedBy, type Probe } from "./probe.js";

/** Where an annotation was, and under which name. */
interface Place {
  readonly probe: Probe;
  readonly past: FilePast;
  /** The release by which it had left. Absent where that is the coming one, or it is still there. */
  readonly until: Release | undefined;
}

/** The places that one annotation, or its subject, has been in, from today's back. */
export class Lineage {
  readonly probe: Probe;
  #clues: Clues = {};
  /** This release and the earlier ones may have it where it cannot be seen. */
  #hiddenIn: Release | undefined;
  #trace: Trace | undefined;
  readonly #places: Place[];
  readonly #versions: Versioning;

  constructor(probe: Probe, past: FilePast, versions: Versioning) {
    this.probe = probe;
    this.#places = [{ probe, past, until: undefined }];
    this.#versions = versions;
  }

  cameFrom(probe: Probe, past: FilePast, until: Release | undefined): void {
    this.#places.push({ probe, past, until });
    this.#trace = undefined;
  }

  hideIn(release: Release): void {
    this.#hiddenIn = release;
    this.#trace = undefined;
  }

  get clues(): Clues {
    return this.#clues;
  }

  set clues(clues: Clues) {
    this.#clues = clues;
    this.#trace &&= { ...this.#trace, clues };
  }

  /** The oldest place that is known. */
  get earliest(): Probe {
    return this.#places.at(-1)?.probe ?? this.probe;
  }

  hasFile(release: Release): boolean {
    return this.#placesIn(release).some(({ past }) => past(release) !== "no file");
  }

  /** The path under which a release has it, or else would have it. */
  pathIn(release: Release | undefined): string {
    const places = release === undefined ? [] : this.#placesIn(release);
    return (
      (release && places.findLast(({ past }) => past(release) !== "no file")?.probe.path) ?? this.probe.path
    );
  }

  #placesIn({ version }: Release): Place[] {
    if (this.#places.length === 1) return this.#places;
    return this.#places.filter(
      ({ until }) => until === undefined || this.#versions.compare(version, until.version) < 0,
    );
  }

  #presence(has: (sighting: Sighting, probe: Probe) => boolean): Presence {
    // Most releases share their file's sighting with the one before.
    let last:
      | {
          readonly seen: Sighting;
          readonly probe: Probe;
          readonly carries: boolean;
        }
      | undefined;
    return (release) => {
      const hiddenIn = this.#hiddenIn;
      const isHidden =
        hiddenIn !== undefined && this.#versions.compare(release.version, hiddenIn.version) <= 0;
      let state: State = isHidden ? "unreadable" : "lacks";
      for (const { probe, past } of this.#placesIn(release)) {
        const seen = past(release);
        if (seen === "unreadable") state = seen;
        if (typeof seen === "string") continue;
        if (seen !== last?.seen || probe !== last.probe) last = { seen, probe, carries: has(seen, probe) };
        if (last.carries) return "carries";
      }
      return state;
    };
  }

  #values(): Trace["valueIn"] {
    let last: { readonly seen: Sighting; readonly value: Value | undefined } | undefined;
    return (release) => {
      for (const { probe, past } of this.probe.isAlone ? this.#placesIn(release) : []) {
        const seen = past(release);
        if (typeof seen === "string") continue;
        if (seen !== last?.seen || this.#places.length > 1) {
          const alike = alikeIn(seen.marks, probe.mark).filter(({ remark }) => remark === probe.mark.remark);
          last = {
            seen,
            value: alike.length === 1 ? alike[0]?.value : undefined,
          };
        }
        if (last.value !== undefined) return last.value;
      }
      return undefined;
    };
  }

  /** It is the same object until more is learnt. */
  get trace(): Trace {
    return (this.#trace ??= this.#traceNow());
  }

  #traceNow(): Trace {
    const { mark, datesSubject, quoted } = this.probe;
    const subject =
      mark.subject.kind === "place"
        ? undefined
        : this.#presence((seen, probe) => seen.has(probe.mark.subject));
    const announced = announcedBy(this.probe);
    const presence = datesSubject ? subject : quoted && this.#presence((seen) => seen.has(quoted));
    return {
      annotation: this.#presence((seen, probe) => {
        const same = withValue(seen, probe.mark);
        return same.length >= probe.copies || same.some(({ remark }) => remark === mark.remark);
      }),
      unchanged: this.#presence((seen, probe) =>
        withValue(seen, probe.mark).some(
          (old) => old.remark === mark.remark && old.subject.isExported === mark.subject.isExported,
        ),
      ),
      subject,
      announced: announced && presence && { subject: announced, presence },
      valueIn: this.#values(),
      clues: this.clues,
    };
  }
}

function withValue({ marks }: Sighting, mark: Mark): Mark[] {
  return alikeIn(marks, mark).filter(({ value }) => value.key === mark.value.key);
}

/** The lineage of an annotation of the work tree. */
export class AnnotationLineage extends Lineage {
  readonly annotation: Annotation;
  #traced: Annotation | undefined;

  constructor(annotation: Annotation, ...rest: ConstructorParameters<typeof Lineage>) {
    super(...rest);
    this.annotation = annotation;
  }

  /** As the rule takes it. */
  get traced(): Annotation {
    const { trace } = this;
    return this.#traced?.trace === trace ? this.#traced : (this.#traced = { ...this.annotation, trace });
  }
}
