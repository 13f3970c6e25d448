import { join } from "node:path";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { hasParser, loadParser, type ParseDeclarations } from "../../outline/parsers/load-parser.js";

/** The parsers of some paths from the root. Loading comes first, so that old files can be parsed as git hands them over. */
export class Parsers {
  readonly #folders: Folders;
  readonly #loaded = new Map<string, ParseDeclarations | undefined>();

  constructor(folders: Folders) {
    this.#folders = folders;
  }

  /** The path as a parser takes it, since folders above the project say nothing of what is public. */
  inProject(path: string): string {
    const { root, cwd } = this.#folders;
    return pathFrom(cwd, join(root, path));
  }

  covers(path: string): boolean {
    return hasParser(this.inProject(path));
  }

  async load(paths: Iterable<string>): Promise<void> {
    for (const path of paths)
      if (!this.#loaded.has(path)) this.#loaded.set(path, await loadParser(this.inProject(path)));
  }

  /** Returns undefined for a path that was not loaded, too. */
  parse(path: string, text: string): ReturnType<ParseDeclarations> {
    return this.#loaded.get(path)?.(text);
  }
}
