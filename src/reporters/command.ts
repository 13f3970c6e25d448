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

export function commandLine({ program, subcommand, operands = [], options = [], cwd }: Command): string {
  const inFolder = (flag: string): string[] => (cwd === undefined ? [] : [flag, cwd.replace(/^-/, "./-")]);
  const start = [program, ...(program === "git" ? inFolder("-C") : []), ...(subcommand ? [subcommand] : [])];
  const flags = program === "git" ? options : [...options, ...inFolder("--cwd")];
  const needsSeparator =
    program === "git" ? operands.length > 0 : operands.some((word) => word.startsWith("-"));
  const rest = needsSeparator ? [...flags, "--", ...operands] : [...operands, ...flags];
  return [...start, ...rest].map(shellWord).join(" ");
}

function shellWord(word: string): string {
  return /^[\p{L}\d_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

export function repinCommand(name?: string, to?: string): Command {
  return {
    program: "release-floors",
    subcommand: "repin",
    operands: name === undefined ? [] : [name],
    options: to === undefined ? [] : ["--to", to],
  };
}
