import { posix } from "node:path";
import type { ReleaseLine } from "../../../rule/annotations/release-line.js";
import { PROSE } from "../../../outline/outline.js";
import { mayStateVersion } from "../parse/stated-versions.js";
import { isSetAside } from "../skipped-files.js";
import type { Archive, Inquiry } from "./archive.js";
import { departuresBetween, type Departures } from "./departures.js";
import type { Mark } from "./digest.js";
import type { FileVersion, ReleaseFiles } from "./release-files.js";

export interface WorkTree {
  readonly marks: ReadonlyMap<string, readonly Mark[]>;
  readonly isUnseen: (path: string) => boolean;
}

/** Which files to look in. */
interface Among {
  /** Only those in this path's language. */
  readonly like?: string;
  /** No documents, tests or changelogs. */
  readonly isCode?: true;
  readonly except?: string | undefined;
}

/** The releases' files, and the work tree's annotations as the coming release. */
export class Past {
  readonly line: ReleaseLine;
  readonly files: ReleaseFiles;
  readonly archive: Archive;
  readonly #today: WorkTree;
  readonly #extensions: ReadonlySet<string>;
  readonly #lists = new Map<string, readonly FileVersion[]>();
  readonly #departures = new Map<string | undefined, Departures>();

  constructor(line: ReleaseLine, files: ReleaseFiles, archive: Archive, today: WorkTree) {
    this.line = line;
    this.files = files;
    this.archive = archive;
    this.#today = today;
    this.#extensions = new Set([...today.marks.keys()].map((path) => posix.extname(path)));
  }

  /** Many annotations ask for the same list, and the archive knows a list that it has seen. */
  #list(key: string, make: () => readonly FileVersion[]): readonly FileVersion[] {
    const list = this.#lists.get(key) ?? make();
    this.#lists.set(key, list);
    return list;
  }

  /** Whether any file of a release has a fact. */
  *anywhere(
    version: string | undefined,
    fact: string,
    { like, isCode, except }: Among = {},
  ): Inquiry<boolean> {
    const extension = like === undefined ? undefined : posix.extname(like);
    const isChosen = ({ path }: FileVersion): boolean =>
      isCode
        ? !PROSE.test(path) && !isSetAside(path)
        : extension === undefined || posix.extname(path) === extension;
    const files = this.#list(`${version} ${isCode ?? extension}`, () =>
      this.files.all(version).filter(isChosen),
    );
    return yield* this.#inAny(files, fact, except);
  }

  inVersionFiles(version: string, fact: string): Inquiry<boolean> {
    const files = this.#list(`version files ${version}`, () =>
      this.files.all(version).filter(({ path }) => mayStateVersion(path) && !isSetAside(path)),
    );
    return this.#inAny(files, fact);
  }

  *#inAny(files: readonly FileVersion[], fact: string, except?: string): Inquiry<boolean> {
    yield files;
    return files.some((file) => file.path !== except && this.archive.of(file).count(fact) > 0);
  }

  /** The files that may have had annotations in one release, and are not in the next. */
  removed(previous: string, version: string): readonly FileVersion[] {
    return this.#list(`removed ${version}`, () => this.#annotatable(this.files.removedBy(previous, version)));
  }

  /** `version` is a main release with one before it, or undefined for the work tree. */
  *departures(version: string | undefined): Inquiry<Departures> {
    const previous = this.line.before(version);
    const before = this.#list(`before ${version}`, () =>
      this.#annotatable(
        version === undefined
          ? this.files.all(previous).filter(({ path }) => !this.#today.isUnseen(path))
          : this.files.differing(previous, version),
      ),
    );
    const after = this.#list(`after ${version}`, () =>
      version === undefined ? [] : this.#annotatable(this.files.differing(version, previous)),
    );
    yield this.#list(`around ${version}`, () => [...before, ...after]);
    const departures =
      this.#departures.get(version) ??
      departuresBetween(
        this.#marksByPath(before),
        version === undefined ? this.#today.marks : this.#marksByPath(after),
      );
    this.#departures.set(version, departures);
    return departures;
  }

  /** A file that is gone may have been ported from another language, so it counts whatever its extension. */
  #annotatable(files: readonly FileVersion[]): FileVersion[] {
    return files.filter(
      ({ path }) =>
        this.#today.marks.has(path) ||
        (!isSetAside(path) &&
          (this.#extensions.has(posix.extname(path)) || this.files.at(path, undefined) === undefined)),
    );
  }

  #marksByPath(files: readonly FileVersion[]): Map<string, readonly Mark[]> {
    return new Map(files.map((file) => [file.path, this.archive.of(file).marks]));
  }
}
