import type * as GitClient from "@conventional-changelog/git-client";
import type * as Changelog from "conventional-changelog";
import type * as PresetLoader from "conventional-changelog-preset-loader";
import { InputError, messageOf } from "../../io/input-error.js";
import type { Message } from "./coming-commits.js";
import { knownFields } from "./config-data.js";
import { INCREMENTS, type Increment } from "./increment.js";
import { projectUrl, resolveFrom } from "./installed.js";

/** How a release tool sets up conventional-changelog. */
export interface ConventionOptions {
  /** Absent where the tool uses none, which lists every commit. */
  readonly preset: { readonly name: string } | undefined;
  /** The package that renders the notes, beside which the preset is installed. */
  readonly plugin?: string;
  readonly parser?: unknown;
  readonly writer?: unknown;
}

export interface ParsedCommit {
  readonly hash?: string;
  readonly type?: string | null;
  readonly notes: readonly unknown[];
  readonly revert?: unknown;
}

export interface Convention {
  /** Leaves out each commit that another of them reverts, and that revert. */
  parse(commits: readonly Message[]): Promise<ParsedCommit[]>;
  /** The increment that the preset recommends. */
  recommend(commits: readonly Message[]): Promise<Increment | undefined>;
  render(commits: readonly Message[], version: string): Promise<string>;
}

interface Preset extends Changelog.Preset {
  readonly whatBump?: (commits: ParsedCommit[]) => { level?: number } | null;
}

/** Presets link issues and people whatever the context says. The links are marked, and only their text is kept. */
const NO_HOST = "no-host:";
const LINK_TO_NO_HOST = /\[([^[\]]*)\]\(no-host:[^()]*\)/g;

export const DEFAULT_PRESET = { name: "conventionalcommits" };

/** Loads the project's own generator and preset where it has them, so that commits are read as the release reads them. */
export async function loadConvention(folder: string, options: ConventionOptions): Promise<Convention> {
  const project = projectUrl(folder);
  const plugin = options.plugin && resolveFrom(project, options.plugin);
  // A preset works only with a generator of its own age, so both are looked for from the same place first.
  const places = [plugin && (await hasGenerator(plugin)) ? plugin : [], import.meta.url, project].flat();
  const load = <Module>(specifier: string): Promise<Module> =>
    import(
      places.map((place) => resolveFrom(place, specifier)).find(Boolean) ?? specifier
    ) as Promise<Module>;
  const [{ ConventionalChangelog }, { ConventionalGitClient }, { createPresetLoader }] = await Promise.all([
    load<typeof Changelog>("conventional-changelog"),
    load<typeof GitClient>("@conventional-changelog/git-client"),
    load<typeof PresetLoader>("conventional-changelog-preset-loader"),
  ]);
  const preset: Preset = options.preset
    ? await asInputError(createPresetLoader(load)(options.preset) as Promise<Preset>)
    : {};
  const parser = { ...preset.parser, ...knownFields(options.parser) };

  /** Serves a list in place of git's log, since one of its commits may be a squash that does not exist yet. */
  class ListedCommits extends ConventionalGitClient {
    readonly #commits: readonly Message[];

    constructor(commits: readonly Message[]) {
      super(folder);
      this.#commits = commits;
    }

    override verify(): Promise<string> {
      return Promise.resolve("HEAD");
    }

    override async *getTags(): AsyncGenerator<string, void> {}

    override async *getRawCommits({ ignore }: GitClient.GitLogParams = {}): AsyncGenerator<string, void> {
      for (const { message, hash, date } of this.#commits) {
        if (message === "" || (ignore && new RegExp(ignore).test(message))) continue;
        yield `${message}\n\n-hash-\n${hash}\n-committerDate-\n${date}\n`;
      }
    }
  }

  const parse = (commits: readonly Message[]): Promise<ParsedCommit[]> =>
    asInputError(
      collect(new ListedCommits(commits).getCommits({ ...preset.commits, filterReverts: true }, parser)),
    );

  return {
    parse,
    recommend: async (commits) => INCREMENTS[preset.whatBump?.(await parse(commits))?.level ?? -1],
    async render(commits, version) {
      const generator = new ConventionalChangelog(new ListedCommits(commits))
        .config({ ...preset, parser })
        .writer(knownFields(options.writer))
        .context({ version, host: NO_HOST, linkCompare: false, linkReferences: false });
      const parts = await asInputError(collect(generator.write()));
      return parts
        .join("")
        .trim()
        .replace(LINK_TO_NO_HOST, "$1")
        .replace(/\n{3,}/g, "\n\n");
    },
  };
}

/** conventional-changelog 6 and older cannot be given commits. */
async function hasGenerator(plugin: string): Promise<boolean> {
  const library = resolveFrom(plugin, "conventional-changelog");
  return library !== undefined && "ConventionalChangelog" in ((await import(library)) as object);
}

async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

function asInputError<Value>(work: Promise<Value>): Promise<Value> {
  return work.catch((error: unknown) => {
    throw new InputError(`The notes could not be rendered: ${messageOf(error)}`);
  });
}
