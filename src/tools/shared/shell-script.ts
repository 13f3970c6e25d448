export interface ShellCommand {
  /** Without their quotes. */
  readonly words: readonly string[];
  readonly start: number;
  readonly end: number;
}

/** A comment, or a word. What lies between two of them is blanks and operators. */
const TOKEN = /#.*|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[<>]&|[^\s;&|()"'\\])+/g;

/** The simple commands of a package script, without its comments. */
export function shellCommands(script: string): ShellCommand[] {
  const commands: { words: string[]; start: number; end: number }[] = [];
  for (const { 0: token, index } of script.matchAll(TOKEN)) {
    if (token.startsWith("#")) continue;
    const last = commands.at(-1);
    const command =
      last && /^[ \t]+$/.test(script.slice(last.end, index)) ? last : { words: [], start: index, end: index };
    if (command !== last) commands.push(command);
    command.words.push(token.replace(/["']/g, ""));
    command.end = index + token.length;
  }
  return commands;
}

/** The arguments that a command passes to a program, directly or through a runner such as `npx`. */
export function argumentsTo(program: RegExp, { words }: ShellCommand): readonly string[] | undefined {
  const at = words.findIndex((word) => program.test(word));
  return at === -1 || words[0] === "echo" ? undefined : words.slice(at + 1);
}

/** Runs `step` last: outside any closing parenthesis, and before a trailing comment. */
export function chainLast(script: string, step: string): string {
  const last = shellCommands(script).at(-1);
  if (last === undefined) return `${step} ${script}`.trim();
  const end = last.end + (/^(?:[\s;]*\))*/.exec(script.slice(last.end))?.[0].length ?? 0);
  return `${script.slice(0, end)} && ${step}${script.slice(end)}`;
}
