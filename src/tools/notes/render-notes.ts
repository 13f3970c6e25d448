import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ConventionalChangelog } from "conventional-changelog";
import { resolve } from "import-meta-resolve";
import type { Commit } from "../../io/git/commits.js";
import { InputError, messageOf } from "../../io/input-error.js";
import type { NotesSettings } from "./notes-settings.js";

type Generator = InstanceType<typeof ConventionalChangelog>;

function tryResolve(specifier: string, from: string): string | undefined {
  try {
    return resolve(specifier, from);
  } catch {
    return undefined;
  }
}

/** Renders the notes as the release will: with the project's own generator and preset, where it has them. */
export async function renderNotes(
  cwd: string,
  settings: NotesSettings,
  version: string,
  commits: readonly Commit[],
): Promise<string> {
  const project = pathToFileURL(join(cwd, "package.json")).href;
  const plugin = settings.plugin && tryResolve(settings.plugin, project);
  // A preset works only with a generator of its own age, so both are looked for from the same place first.
  const places = [plugin ?? [], import.meta.url, project].flat();
  const load = async (specifier: string): Promise<unknown> =>
    import(places.map((place) => tryResolve(specifier, place)).find(Boolean) ?? specifier);

  const library = (await load("conventional-changelog")) as {
    ConventionalChangelog: typeof ConventionalChangelog;
  };
  const generator = new library.ConventionalChangelog(cwd);
  feed(generator, commits);
  if (settings.preset) generator.loadPreset(settings.preset, load as Parameters<Generator["loadPreset"]>[1]);
  generator.context({ version, linkCompare: false, linkReferences: false });
  generator.commits({}, settings.parser as Parameters<Generator["commits"]>[1]);
  generator.writer((settings.writer ?? {}) as Parameters<Generator["writer"]>[0]);
  try {
    let notes = "";
    for await (const part of generator.write()) notes += part;
    return notes.trim().replace(/\n{3,}/g, "\n\n");
  } catch (error) {
    throw new InputError(`The notes could not be rendered: ${messageOf(error)}`);
  }
}

/** Gives the generator our commits in place of git's, since one of them may be a squash that does not exist yet. */
function feed(generator: Generator, commits: readonly Commit[]): void {
  Object.assign((generator as unknown as { gitClient: object }).gitClient, {
    verify: () => Promise.resolve("HEAD"),
    async *getSemverTags() {},
    async *getRawCommits() {
      for (const { message, hash, date } of commits)
        yield `${message}\n\n-hash-\n${hash}\n-gitTags-\n\n-committerDate-\n${date}\n`;
    },
  });
}
