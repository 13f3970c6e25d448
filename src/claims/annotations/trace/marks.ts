import { Outline } from "../../../outline/outline.js";
import type { Statement, Subject } from "../../../rule/annotations/statement.js";
import { groupBy } from "../../../rule/group-by.js";
import type { Dialect } from "../dialect.js";
import { parseAnnotations } from "../parse/parse-annotations.js";
import type { Parsers } from "../parsers.js";

/** An annotation in some version of a file, reduced to what tells it from others. */
export interface Mark extends Pick<Statement, "subject" | "role" | "value" | "remark"> {
  /** Its subject and its role. */
  readonly key: string;
}

/** The annotations of one version of a file. */
export interface Marks {
  readonly all: readonly Mark[];
  readonly byKey: ReadonlyMap<string, readonly Mark[]>;
}

/** One version of a file, with its outline made on first use. */
export class FileText {
  readonly path: string;
  readonly text: string;
  readonly #parsers: Parsers | undefined;
  #outline: Outline | undefined;

  constructor(path: string, text: string, parsers?: Parsers) {
    this.#parsers = parsers;
    this.path = path;
    this.text = text;
  }

  get outline(): Outline {
    return (this.#outline ??= new Outline(this.path, this.text, this.#parsers?.parse(this.path, this.text)));
  }
}

export function subjectKey({
  scope,
  name,
  signature,
}: Pick<Subject, "scope" | "name" | "signature">): string {
  return [scope, name, signature].join("\0");
}

export function markOf({ subject, role, value, remark }: Omit<Mark, "key">): Mark {
  return {
    subject,
    role,
    value,
    remark,
    key: `${subjectKey(subject)}\0${role}`,
  };
}

export function marksOf(all: readonly Mark[]): Marks {
  return { all, byKey: groupBy(all.map((mark) => [mark.key, mark])) };
}

/** Finds the annotations of old files. Releases repeat most of them, so each is kept once, and no file is parsed twice. */
export class MarkReader {
  readonly #dialect: Dialect;
  readonly #parsers: Parsers | undefined;
  readonly #shared = new Map<string, Mark>();
  readonly #byPath = new Map<string, Map<string, Marks>>();
  #last = marksOf([]);

  /** The files that `parsers` has loaded are parsed, and the others are read by line. */
  constructor(dialect: Dialect, parsers?: Parsers) {
    this.#dialect = dialect;
    this.#parsers = parsers;
  }

  open(path: string, text: string): FileText {
    return new FileText(path, text, this.#parsers);
  }

  read(file: FileText, blob: string): Marks {
    const versions = this.#byPath.get(file.path) ?? new Map<string, Marks>();
    const marks = versions.get(blob) ?? this.#parse(file);
    this.#byPath.set(file.path, versions.set(blob, marks));
    return marks;
  }

  #parse(file: FileText): Marks {
    const styles = this.#dialect.stylesFor(file.path, file.text);
    const parsed =
      styles.length === 0 ? [] : parseAnnotations(file.outline, styles, this.#dialect.vocabulary);
    const all = parsed.map((statement) => {
      const mark = markOf(statement);
      const wording = [
        mark.key,
        mark.subject.kind,
        mark.subject.isExported,
        mark.value.key,
        mark.remark,
      ].join("\0");
      // A slice of the text would keep all of it in memory.
      const shared = this.#shared.get(wording) ?? structuredClone(mark);
      this.#shared.set(wording, shared);
      return shared;
    });
    const { all: last } = this.#last;
    if (all.length !== last.length || all.some((mark, at) => mark !== last[at])) this.#last = marksOf(all);
    return this.#last;
  }
}
