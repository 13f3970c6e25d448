export type ToolArguments = Readonly<Record<string, unknown>>;

export interface Alias {
  /** The builtin that the alias stands for, or an MCP tool by its full name. */
  readonly target: string;
  /** Turns the alias's arguments into the target's. It gets a copy, and the target's schema still checks the result. */
  readonly adapt?: (input: ToolArguments) => ToolArguments;
}

export type Aliases = Readonly<Record<string, string | Alias>>;

/** For the names that authors write in a bundle's sources. */
export const DEFAULT_ALIASES: Aliases = Object.freeze({ Read: "read_file", Bash: "bash", Grep: "grep" });

/** For the names that models call at execution. */
export const EXECUTION_ALIASES: Aliases = Object.freeze({
  Bash: "bash",
  Read: "read",
  ToolSearch: Object.freeze({ target: "tool_search", adapt: adaptToolSearch }),
});

function adaptToolSearch(input: ToolArguments): ToolArguments {
  const adapted = { ...input };
  if (adapted.select === undefined && adapted.query !== undefined) {
    adapted.select = adapted.query;
    delete adapted.query;
  }
  if (adapted.max_results === null) delete adapted.max_results;
  return adapted;
}
