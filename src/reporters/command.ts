import { sep } from "node:path";

/** A fix that can be pasted into a shell. */
export interface Command {
  readonly program: "release-floors" | "git";
  readonly subcommand?: string;
  /** Names and paths, which may look like options. */
  readonly operands?: readonly string[];
  readonly options?: readonly string[];
  /** The project's folder, from where the command is pasted. */
  readonly cwd?: string | undefined;
}

/** A command, and the line to paste for it. */
export interface Remedy {
  readonly command: Command;
  readonly fix: string;
}

export function remedyOf(command: Command): Remedy {
  return { command, fix: commandLine(command) };
}

export function commandLine({ program, subcommand, operands = [], options = [], cwd }: Command): string {
  const inFolder = (flag: string): string[] =>
    cwd === undefined ? [] : [flag, cwd.replaceAll(sep, "/").replace(/^-/, "./-")];
  const start = [program, ...(program === "git" ? inFolder("-C") : []), ...(subcommand ? [subcommand] : [])];
  const flags = program === "git" ? options : [...options, ...inFolder("--cwd")];
  const needsSeparator =
    program === "git" ? operands.length > 0 : operands.some((word) => word.startsWith("-"));
  const rest = needsSeparator ? [...flags, "--", ...operands] : [...operands, ...flags];
  // PowerShell takes a bare -- for itself when the program is a script, as npm's launchers are.
  return [...start, ...rest]
    .map((word) => (word === "--" && program !== "git" ? '"--"' : shellWord(word)))
    .join(" ");
}

/** sh, PowerShell and cmd.exe all read double quotes alike, as long as nothing inside them is expanded. */
function shellWord(word: string): string {
  // PowerShell takes `@name` for a variable, but not `@scope/name`.
  if (/^(?!@(?![\w-]+\/))[\p{L}\d_@+=:./-]+$/u.test(word)) return word;
  const isWindows = process.platform === "win32";
  if (!(isWindows ? /["$`%\u201C-\u201E]|\\$/ : /["$`!\\\u201C-\u201E]/).test(word)) return `"${word}"`;
  // No quoting of the rest suits every shell, so it is the platform's usual one: PowerShell, or sh.
  return `'${isWindows ? word.replace(/['\u2018-\u201B]/g, "$&$&") : word.replaceAll("'", String.raw`'\''`)}'`;
}

export function repinCommand(name?: string, to?: string): Command {
  return {
    program: "release-floors",
    subcommand: "repin",
    operands: name === undefined ? [] : [name],
    options: to === undefined ? [] : ["--to", to],
  };
}
