import type { Alias, Aliases } from "./presets.js";
import { mcpName, mcpWireName } from "./registry.js";

/** Each alias by its name. One that is an MCP tool's former full name answers to both spellings of that name. */
export function readAliases(written: Aliases, servers: readonly string[]): ReadonlyMap<string, Alias> {
  const aliases = Object.entries(written).map(([name, alias]): [string, Alias] => [
    name,
    typeof alias === "string" ? { target: alias } : alias,
  ]);
  const respelt = servers.flatMap((server) => {
    const prefixes = [mcpName(server, ""), mcpWireName(server, "")];
    return aliases.flatMap(([name, alias]) => {
      const own = prefixes.find((prefix) => name.startsWith(prefix));
      return own === undefined
        ? []
        : prefixes.map((prefix): [string, Alias] => [prefix + name.slice(own.length), alias]);
    });
  });
  return new Map([...respelt, ...aliases]);
}
