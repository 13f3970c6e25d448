import type { OldFile } from "../../../history/file-index.js";
import { Outline } from "../../../outline/outline.js";
import type { Statement, Subject } from "../../../rule/annotations/statement.js";
import { groupBy } from "../../../collections/group-by.js";
import type { Dialect } from "../dialect.js";
import { parseAnnotations } from "../parse/parse-annotations.js";
import type { Parsers } from "../parsers.js";

/** An annotation in some version of a file, reduced to what tells it from others. */
export interface Mark extends Pick<Statement, "subject" | "role" | "value" | "remark"> {
  readonly subjectKey: string;
  /** Its subject and its role. */
  readonly key: string;
}

/** The annotations of one version of a file. */
export interface Marks {
  readonly all: readonly Mark[];
  readonly bySubject: ReadonlyMap<string, readonly Mark[]>;
}

export function subjectKey({
  scope,
  name,
  signature,
}: Pick<Subject, "scope" | "name" | "signature">): string {
  return [scope, name, signature].join("\0");
}

export function markOf({ subject, role, value, remark }: Omit<Mark, "key" | "subjectKey">): Mark {
  const ofSubject = subjectKey(subject);
  return { subject, role, value, remark, subjectKey: ofSubject, key: `${ofSubject}\0${role}` };
}

export function marksOf(all: readonly Mark[]): Marks {
  return { all, bySubject: groupBy(all.map((mark) => [mark.subjectKey, mark])) };
}

/** Those with a mark's subject and role. */
export function alikeIn({ bySubject }: Marks, mark: Mark): Mark[] {
  return bySubject.get(mark.subjectKey)?.filter(({ role }) => role === mark.role) ?? [];
}

const NO_MARKS = marksOf([]);

/** Finds the annotations of old files. Releases repeat most of them, so each is kept once, and no file is parsed twice. */
export class MarkReader {
  readonly #dialect: Dialect;
  readonly #parsers: Parsers | undefined;
  readonly #shared = new Map<string, Mark[]>();
  readonly #byPath = new Map<string, Map<string, Marks>>();
  #last = NO_MARKS;

  /** The files that `parsers` has loaded are parsed, and the others are read by line. */
  constructor(dialect: Dialect, parsers?: Parsers) {
    this.#dialect = dialect;
    this.#parsers = parsers;
  }

  open(path: string, text: string): Outline {
    const parsers = this.#parsers;
    return new Outline(path, text, parsers && (() => parsers.parse(path, text)));
  }

  known({ path, blob }: OldFile): Marks | undefined {
    return this.#byPath.get(path)?.get(blob);
  }

  read(file: Outline, blob: string): Marks {
    let versions = this.#byPath.get(file.path);
    if (versions === undefined) this.#byPath.set(file.path, (versions = new Map<string, Marks>()));
    let marks = versions.get(blob);
    if (marks === undefined) versions.set(blob, (marks = this.#parse(file)));
    return marks;
  }

  #parse(file: Outline): Marks {
    const { all: last } = this.#last;
    const statements = parseAnnotations(file, this.#dialect);
    if (statements.length === 0) return NO_MARKS;
    const all = statements.map((one, at) => (isWordedAs(one, last[at]) ? last[at] : this.#share(one)));
    if (all.length !== last.length || all.some((mark, at) => mark !== last[at])) this.#last = marksOf(all);
    return this.#last;
  }

  #share(statement: Statement): Mark {
    const mark = markOf(statement);
    const wording = [mark.key, mark.value.key, mark.remark].join("\0");
    const alike = this.#shared.get(wording);
    const known = alike?.find((other) => isWordedAs(statement, other));
    if (known !== undefined) return known;
    // A slice of the text would keep all of it in memory.
    const own = structuredClone(mark);
    if (alike === undefined) this.#shared.set(wording, [own]);
    else alike.push(own);
    return own;
  }
}

function isWordedAs({ subject, role, value, remark }: Statement, mark: Mark | undefined): mark is Mark {
  return (
    mark !== undefined &&
    subject.name === mark.subject.name &&
    subject.scope === mark.subject.scope &&
    subject.signature === mark.subject.signature &&
    subject.kind === mark.subject.kind &&
    subject.isExported === mark.subject.isExported &&
    role === mark.role &&
    value.key === mark.value.key &&
    remark === mark.remark
  );
}
