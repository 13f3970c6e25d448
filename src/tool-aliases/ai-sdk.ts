import { wrapLanguageModel, type ToolSet } from "ai";
import sdk from "ai/package.json" with { type: "json" };
import { aliasMiddleware } from "./middleware.js";
import { namesOf, type Names } from "./names.js";
import { providerNames } from "./provider-names.js";
import { mcpName, mcpWireName } from "./registry.js";
import {
  createToolResolver,
  ToolNameError,
  type ToolResolver,
  type ToolResolverOptions,
} from "./resolver.js";

export { requestedToolName } from "./requested-name.js";

type Model = Parameters<typeof wrapLanguageModel>[0]["model"];

export interface ToolAliasOptions extends Pick<ToolResolverOptions, "enabled" | "aliases" | "manifestLine"> {
  readonly model: Model;
  /** The host's own tools, under their own names. */
  readonly builtins: ToolSet;
  /** Each server's tools, as its client's `tools()` returns them. */
  readonly mcp?: Readonly<Record<string, ToolSet>> | undefined;
  /** The agent's tools, as its source names them. By default all. */
  readonly use?: Names | undefined;
  /** The agent's policy. A tool that it does not grant is left out. */
  readonly policy?: Names | undefined;
  /** In place of `policy`: several, such as a workflow's and its node's. Every one must grant a tool. */
  readonly policies?: readonly Names[] | undefined;
}

export interface AliasedRun {
  readonly model: ReturnType<typeof wrapLanguageModel>;
  /** One entry a tool. An MCP tool's key is `mcp__server__tool`. */
  readonly tools: ToolSet;
}

/** Before it, the SDK ran tools that were not active in the step. */
const OLDEST_SAFE_SDK = "6.0.231";

/**
 * The `model` and `tools` for `generateText` or `streamText`. Throws a `ToolNameError` where `use` or a policy
 * cannot mean what it says, so a bundle without the floor stops before any model is called.
 */
export function withToolAliases({
  model,
  builtins,
  mcp = {},
  use,
  policy,
  policies,
  ...options
}: ToolAliasOptions): AliasedRun {
  if (sdk.version.localeCompare(OLDEST_SAFE_SDK, "en", { numeric: true }) < 0) {
    throw new Error(
      `withToolAliases needs ai ${OLDEST_SAFE_SDK} or later, and this is ai ${sdk.version}, which runs tools that are not active in a step. Upgrade ai.`,
    );
  }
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

  const granted = grantedTools(resolver, [...known.keys()], use, policiesOf({ policy, policies }));
  const middleware = aliasMiddleware(
    (call, stepTools) => {
      const target = resolver.resolveCall(call, stepTools);
      return target.ok
        ? { name: known.get(target.name)?.key ?? target.name, input: target.input }
        : undefined;
    },
    providerNames(Array.from(known.values(), ({ key }) => key)),
  );
  return {
    model: wrapLanguageModel({ model, middleware }),
    tools: Object.fromEntries(
      granted.flatMap((name) => known.get(name) ?? []).map(({ key, tool }) => [key, tool]),
    ),
  };
}

type Policy = readonly string[];

function policiesOf({ policy, policies }: Pick<ToolAliasOptions, "policy" | "policies">): Policy[] {
  if (policies === undefined) return [namesOf(policy === undefined ? "*" : policy, "A policy")];
  if (policy !== undefined) throw new TypeError("Pass policy or policies, not both.");
  // With no policy to deny it, every tool would be granted.
  if (!Array.isArray(policies) || policies.length === 0)
    throw new TypeError(`policies must be a list of at least one policy. "*" is one that grants every tool.`);
  return Array.from<Names, Policy>(policies, (each) => namesOf(each, "A policy"));
}

function grantedTools(
  resolver: ToolResolver,
  all: readonly string[],
  use: Names | undefined,
  policies: readonly Policy[],
): string[] {
  const wanted = resolver.select(use === undefined ? all : use);
  for (const entry of policies.flat()) {
    // An unknown entry is fine: it may be a wildcard, or name a server that is not connected.
    const found = resolver.resolve(entry);
    if (!found.ok && found.code !== "unknown")
      throw new ToolNameError({ code: found.code, message: `In the policy, ${found.message}` });
  }
  const granted = wanted.filter((name) => policies.every((policy) => resolver.allows(policy, name)));
  const asksForNone =
    wanted.length === 0 || (use === undefined && policies.some(({ length }) => length === 0));
  if (granted.length > 0 || asksForNone) return granted;
  const shown = policies.map((policy) => JSON.stringify(policy)).join(" and ");
  const denial =
    policies.length === 1 ? `The policy ${shown} grants` : `Together, the policies ${shown} grant`;
  throw new ToolNameError({
    code: "denied",
    message: `${denial} none of the agent's tools: ${wanted.join(", ")}.`,
  });
}
