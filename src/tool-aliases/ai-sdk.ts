import { wrapLanguageModel, type ToolSet } from "ai";
import { aliasMiddleware } from "./middleware.js";
import { mcpName, mcpWireName } from "./registry.js";
import { createToolResolver, type ToolResolverOptions } from "./resolver.js";

export { requestedToolName } from "./middleware.js";

type Model = Parameters<typeof wrapLanguageModel>[0]["model"];

export interface ToolAliasOptions extends Pick<ToolResolverOptions, "enabled" | "aliases" | "manifestLine"> {
  readonly model: Model;
  /** The host's own tools, under their own names. */
  readonly builtins: ToolSet;
  /** Each server's tools, as its client's `tools()` gives them. */
  readonly mcp?: Readonly<Record<string, ToolSet>> | undefined;
  /** The agent's tools, as its source names them. By default all. */
  readonly use?: readonly string[] | undefined;
  /** The agent's policy. A tool that it does not grant is left out. */
  readonly policy?: readonly string[] | undefined;
}

export interface AliasedRun {
  readonly model: ReturnType<typeof wrapLanguageModel>;
  /** One entry a tool. An MCP tool's key is `mcp__server__tool`. */
  readonly tools: ToolSet;
}

/**
 * The `model` and `tools` for `generateText` or `streamText`. Throws a `ToolNameError` on a name in `use` that does
 * not resolve, so a bundle without the floor stops before any model is called.
 */
export function withToolAliases({
  model,
  builtins,
  mcp = {},
  use,
  policy = ["*"],
  ...options
}: ToolAliasOptions): AliasedRun {
  const resolver = createToolResolver({
    ...options,
    builtins: Object.keys(builtins),
    mcp: Object.fromEntries(Object.entries(mcp).map(([server, tools]) => [server, Object.keys(tools)])),
  });
  const known = new Map(Object.entries(builtins).map(([key, tool]) => [key, { key, tool }]));
  for (const [server, tools] of Object.entries(mcp)) {
    for (const [name, tool] of Object.entries(tools)) {
      const key = mcpWireName(server, name);
      if (Object.hasOwn(builtins, key))
        throw new TypeError(`${JSON.stringify(key)} would name both a builtin and an MCP tool. Rename one.`);
      known.set(mcpName(server, name), { key, tool });
    }
  }

  const granted = resolver.select(use ?? [...known.keys()]).filter((name) => resolver.allows(policy, name));
  const middleware = aliasMiddleware((call, stepTools) => {
    const target = resolver.resolveCall(call, stepTools);
    return target.ok ? { name: known.get(target.name)?.key ?? target.name, input: target.input } : undefined;
  });
  return {
    model: wrapLanguageModel({ model, middleware }),
    tools: Object.fromEntries(
      granted.flatMap((name) => known.get(name) ?? []).map(({ key, tool }) => [key, tool]),
    ),
  };
}
