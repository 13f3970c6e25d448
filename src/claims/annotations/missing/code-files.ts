import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { asUtf8 } from "../../../io/read/as-utf8.js";
import type { Source } from "../../../io/syntax/source.js";
import { Outline } from "../../../outline/outline.js";
import type { ParsedDeclaration } from "../../../outline/parsers/parsed-declaration.js";
import { annotatedAt } from "../../../outline/parsers/parsed-subject.js";
import { groupBy } from "../../../collections/group-by.js";
import type { ClaimQuery } from "../../claim-query.js";
import type { Dialect } from "../dialect.js";
import { parseAnnotations, type Parsed } from "../parse/parse-annotations.js";
import type { Parsers } from "../parsers.js";
import { isUnreadable, peekSmall } from "../skipped-files.js";

/** A file of the work tree, parsed. */
export interface CodeFile {
  /** From the root. */
  readonly path: string;
  readonly source: Source;
  readonly outline: Outline;
  readonly isWritable: boolean;
  readonly declarations: readonly ParsedDeclaration[];
  readonly annotations: readonly Parsed[];
  /** The annotations about each declaration. */
  readonly annotationsOn: ReadonlyMap<ParsedDeclaration, readonly Parsed[]>;
}

export interface DeclarationInFile {
  readonly file: CodeFile;
  readonly declaration: ParsedDeclaration;
}

/** Reads and parses the files of the work tree, or of the index, on first use. */
export class CodeFiles {
  /** All that have a parser, from the root. */
  readonly paths: readonly string[];
  readonly #query: ClaimQuery;
  readonly #dialect: Dialect;
  readonly #parsers: Parsers;
  readonly #parsed = new Map<string, CodeFile | undefined>();

  constructor(query: ClaimQuery, dialect: Dialect, parsers: Parsers, paths: readonly string[]) {
    this.paths = paths;
    this.#query = query;
    this.#dialect = dialect;
    this.#parsers = parsers;
  }

  /** Returns undefined for what is no source code: a symlink, or a binary, huge or minified file. */
  bytes(path: string): Buffer | undefined {
    return this.#read(path)?.bytes;
  }

  #read(path: string): { readonly bytes: Buffer; readonly saved: Buffer } | undefined {
    const { location, scope } = this.#query;
    const saved = scope?.staged?.get(path) ?? peekSmall(join(location.root, path), path);
    if (saved === undefined) return undefined;
    const bytes = asUtf8(saved);
    return isUnreadable(path, bytes) ? undefined : { bytes, saved };
  }

  annotationsIn(outline: Outline): Parsed[] {
    return parseAnnotations(outline, this.#dialect, { nearMisses: true });
  }

  /** Returns undefined for a file that cannot be read or parsed. */
  async parse(path: string): Promise<CodeFile | undefined> {
    if (!this.#parsed.has(path)) {
      await this.#parsers.load([path]);
      this.#parsed.set(path, this.#parse(path));
    }
    return this.#parsed.get(path);
  }

  /** The declarations of some files. */
  async declarationsIn(paths: Iterable<string>): Promise<DeclarationInFile[]> {
    const files: CodeFile[] = [];
    for (const path of paths) files.push(...[(await this.parse(path)) ?? []].flat());
    return files.flatMap((file) => file.declarations.map((declaration) => ({ file, declaration })));
  }

  #parse(path: string): CodeFile | undefined {
    const read = this.#read(path);
    const text = read?.bytes.toString() ?? "";
    const declarations = read && this.#parsers.parse(path, text);
    if (read === undefined || declarations === undefined) return undefined;
    const outline = new Outline(path, text);
    const annotations = this.annotationsIn(outline);
    return {
      path,
      source: { file: this.#parsers.inProject(path), path: join(this.#query.location.root, path), text },
      outline,
      isWritable: isUtf8(read.saved),
      declarations,
      annotations,
      annotationsOn: groupBy(
        annotations.flatMap((annotation) =>
          annotatedAt(outline, declarations, annotation.start).map((owner) => [owner, annotation] as const),
        ),
      ),
    };
  }
}
