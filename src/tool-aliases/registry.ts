import { namesOf, type Names } from "./names.js";

/** Every way to name a tool exactly. Names are only ever looked up whole, so `.` and `__` in them need no guess. */
export interface Registry {
  readonly builtins: ReadonlySet<string>;
  /** Both full spellings of each MCP tool, to its canonical name. */
  readonly qualified: ReadonlyMap<string, string>;
  /** Each bare MCP tool name, to the tools that have it. */
  readonly bare: ReadonlyMap<string, readonly string[]>;
  /** Each `server__tool`, to its tool. Two tools cannot share one, since they would share `mcp__server__tool`. */
  readonly short: ReadonlyMap<string, string>;
  /** `mcp.server.*` in both spellings, to that server's tools. */
  readonly wildcards: ReadonlyMap<string, readonly string[]>;
}

export const mcpName = (server: string, tool: string): string => `mcp.${server}.${tool}`;

/** An MCP tool's key among the SDK's tools. */
export const mcpWireName = (server: string, tool: string): string => `mcp__${server}__${tool}`;

export function createRegistry(builtinNames: Names, mcp: Readonly<Record<string, Names>>): Registry {
  const builtins = namesOf(builtinNames, "The builtins");
  const registry = {
    builtins: new Set(builtins),
    qualified: new Map<string, string>(),
    bare: new Map<string, string[]>(),
    short: new Map<string, string>(),
    wildcards: new Map<string, string[]>(),
  };
  const owners = new Map(builtins.map((name) => [name, `the builtin ${JSON.stringify(name)}`]));

  function claim(server: string, tool: string, owner: string): string[] {
    const spellings = [mcpName(server, tool), mcpWireName(server, tool)];
    for (const spelling of spellings) {
      const rival = owners.get(spelling);
      // A builtin may shadow the wire spelling, since an exact name wins and the canonical one still reaches the tool.
      if (rival !== undefined && !(registry.builtins.has(spelling) && spelling !== spellings[0])) {
        throw new TypeError(`${JSON.stringify(spelling)} would name both ${rival} and ${owner}. Rename one.`);
      }
      owners.set(spelling, owner);
    }
    return spellings;
  }

  if (registry.builtins.has("*"))
    throw new TypeError(`A builtin cannot be named "*", which is a policy's wildcard.`);
  for (const [server, listed] of Object.entries(mcp)) {
    const ofServer = `of the server ${JSON.stringify(server)}`;
    const tools = [...new Set(namesOf(listed, `The tools ${ofServer}`))];
    const names = tools.map((tool) => mcpName(server, tool));
    for (const spelling of claim(server, "*", `every tool ${ofServer}`))
      registry.wildcards.set(spelling, names);
    for (const tool of tools) {
      const name = mcpName(server, tool);
      for (const spelling of claim(server, tool, `the tool ${JSON.stringify(tool)} ${ofServer}`)) {
        registry.qualified.set(spelling, name);
      }
      registry.short.set(`${server}__${tool}`, name);
      registry.bare.set(tool, [...(registry.bare.get(tool) ?? []), name]);
    }
  }
  return registry;
}
