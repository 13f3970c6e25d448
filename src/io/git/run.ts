import type { Readable } from "node:stream";
import { simpleGit } from "simple-git";
import { messageOf } from "../input-error.js";
import { LIMITS } from "../limits.js";

export interface GitCall {
  /** Lines for standard input. Names that come from users go here, where they cannot become options. */
  readonly input?: readonly string[];
  /** Exit 1 is an answer, as it is for `show-ref` with no match. */
  readonly mayFindNothing?: boolean;
  /** Takes the output piece by piece, and none of it is kept. */
  readonly onOutput?: (chunk: Buffer) => void;
  /** Lets git reach a remote. Every other call is barred from it, so a partial clone cannot fetch on its own. */
  readonly online?: boolean;
  /** It reads the index of the commit that is being made, which in a hook may be a temporary one. */
  readonly readsIndex?: boolean;
  /** The command runs the user's hooks, which get the user's environment and none of our settings. */
  readonly runsHooks?: boolean;
}

/** What a git hook sets for its own repository and index. They would send us to the wrong place. */
const HOOK_VARIABLES = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|\w+_PATHSPECS)$/i;

function userEnvironment(): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.test(name)));
}

export function gitEnvironment(online = false): Record<string, string | undefined> {
  // A `git -c` further out could change the output that is parsed here.
  const { GIT_CONFIG_PARAMETERS: _outer, ...inherited } = userEnvironment();
  return {
    ...inherited,
    LC_ALL: "C",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    // Without this, git flushes its output after every object.
    GIT_FLUSH: "0",
    ...(online ? {} : { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" }),
  };
}

export class GitError extends Error {}

export async function runGit(folder: string, args: readonly string[], call: GitCall = {}): Promise<string> {
  // simple-git leaves standard input open when there is nothing to write, and git would wait for ever.
  if (call.input?.length === 0) return "";
  const environment = call.runsHooks ? userEnvironment() : gitEnvironment(call.online);
  if (call.readsIndex && process.env.GIT_INDEX_FILE) environment.GIT_INDEX_FILE = process.env.GIT_INDEX_FILE;
  const streams: Readable[] = [];
  let said = "";
  const git = simpleGit({
    baseDir: folder,
    // The environment is the user's own, with their safe.directory and credentials in it.
    allowEnvironment: Object.keys(environment),
    allowConfig: ["*"],
    input: () => call.input && `${call.input.join("\n")}\n`,
    // By default output is cut off 50 ms after git exits, even when more of it is still in the pipe.
    ...(call.online ? { timeout: { block: LIMITS.fetchSeconds * 1000 } } : { completion: { onExit: false } }),
    errors(error, { exitCode, stdErr }) {
      said = Buffer.concat(stdErr).toString();
      if (exitCode === 1 && call.mayFindNothing && said === "") return undefined;
      return error ?? (exitCode === 0 ? undefined : Buffer.from(said || `git exited with ${exitCode}`));
    },
  })
    .env(environment)
    .outputHandler((_command, stdout, stderr) => {
      streams.push(stdout as Readable, stderr as Readable);
      if (call.onOutput) stdout.removeAllListeners("data").on("data", call.onOutput);
    });
  try {
    return await git.raw([...args]);
  } catch (error) {
    // A helper that git started, such as ssh, may outlive a timeout and keep the pipes open.
    for (const stream of streams) stream.destroy();
    // simple-git's message starts with the output so far, and git may warn before it fails.
    const [firstLine = ""] = (said || messageOf(error)).trim().split("\n");
    throw new GitError(/^(?:fatal|error): (.*)/im.exec(said)?.[1] ?? firstLine, { cause: error });
  }
}

export function records(output: string, separator = "\n"): string[] {
  return output.split(separator).filter((record) => record !== "");
}

/** Git reads a line in double quotes as a C string, so any name fits on one line. */
export function quotedPath(path: string): string {
  return `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
