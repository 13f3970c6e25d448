import { readAliases } from "./aliases.js";
import { namesOf, type Names } from "./names.js";
import { nearestName } from "./nearest-name.js";
import { DEFAULT_ALIASES, type Alias, type Aliases, type ToolArguments } from "./presets.js";
import { createRegistry } from "./registry.js";

export interface ToolResolverOptions {
  readonly builtins: Names;
  /** Each server's tool names, as connected now. */
  readonly mcp?: Readonly<Record<string, Names>> | undefined;
  /** Whether the bundle opted in: `gate.enables("toolAliases", manifest)`. */
  readonly enabled: boolean;
  readonly aliases?: Aliases | undefined;
  /** The line that opts a bundle in, for messages: `gate.manifestLine("toolAliases")`. */
  readonly manifestLine?: string | undefined;
}

export interface Unresolved {
  readonly ok: false;
  readonly code: "ambiguous" | "needs-floor" | "unknown";
  readonly message: string;
}

export type Resolution = { readonly ok: true; readonly name: string } | Unresolved;

export interface ToolCall {
  readonly name: string;
  readonly input: unknown;
}

/** The tool to run, under its own name, and the arguments for its own schema. */
export type CallResolution = ({ readonly ok: true } & ToolCall) | Unresolved;

export interface AliasWarning {
  readonly name: string;
  readonly canonical: string;
  readonly message: string;
}

export interface ToolResolver {
  resolve(name: string): Resolution;
  /** The tools that these names mean, each once. Throws a `ToolNameError` on a name that does not resolve. */
  select(names: Names): string[];
  /** Whether a policy grants a resolved tool. */
  allows(policy: Names, tool: string): boolean;
  /** Resolves a model's call against one turn's allowed tools, and leaves the call as it was. */
  resolveCall(call: ToolCall, allowed: Names): CallResolution;
  /** For a static check: the aliases among these names that the bundle has not opted in to. */
  warnings(names: Names): AliasWarning[];
  /** The entries of a capabilities list that are not host rights, such as `board.read`. No tool name is one. */
  malformedCapabilities(capabilities: Names): { readonly name: string; readonly message: string }[];
}

export class ToolNameError extends Error {
  override readonly name: string = "ToolNameError";
  /** `denied`: the policy grants none of the agent's tools. */
  readonly code: Unresolved["code"] | "denied";

  constructor({ code, message }: Pick<ToolNameError, "code" | "message"> & { readonly ok?: false }) {
    super(message);
    this.code = code;
  }
}

type FoundName = Unresolved | { ok: true; name: string; alias?: Alias };

const QUALIFIED = /^mcp(?:\.|__)/;
const CAPABILITY = /^[a-z][a-z\d_-]*(?:\.[a-z][a-z\d_-]*)+$/;

export function createToolResolver(options: ToolResolverOptions): ToolResolver {
  const { enabled, manifestLine } = options;
  if (enabled && typeof enabled !== "boolean") throw new TypeError("enabled must be true or false.");
  const { builtins, qualified, bare, short, wildcards } = createRegistry(options.builtins, options.mcp ?? {});
  const aliases = readAliases(options.aliases ?? DEFAULT_ALIASES, Object.keys(options.mcp ?? {}));
  const fullName = (name: string): string | undefined => (builtins.has(name) ? name : qualified.get(name));
  const optIn =
    manifestLine === undefined
      ? "raise the manifest's engine requirement to the aliases' floor"
      : `add this to the manifest: ${manifestLine}`;

  /** A name means the same in every turn. A tool that `isThere` leaves out is unavailable, and nothing stands in for it. */
  function find(name: string, isThere: (tool: string) => boolean = () => true): FoundName {
    const shown = JSON.stringify(name);
    const unknown = (why: string): Unresolved => ({
      ok: false,
      code: "unknown",
      message: `There is no tool ${shown} here${why}.`,
    });
    function oneOf(tools: readonly string[]): FoundName {
      const [only, ...others] = tools.filter(isThere);
      if (only === undefined) return unknown(": it is not available in this turn");
      if (others.length === 0) return { ok: true, name: only };
      const message = `${shown} could be ${[only, ...others].join(" or ")}. Write the one you mean.`;
      return { ok: false, code: "ambiguous", message };
    }

    const exact = fullName(name);
    if (exact !== undefined) return oneOf([exact]);
    const offered = QUALIFIED.test(name) ? undefined : bare.get(name);
    if (offered !== undefined) return oneOf(offered);

    const alias = aliases.get(name);
    if (alias !== undefined) {
      if (!enabled) return { ok: false, code: "needs-floor", message: needsFloor(name, alias) };
      const target = fullName(alias.target);
      return target !== undefined && isThere(target)
        ? { ok: true, name: target, alias }
        : unknown(`: it is an alias of ${alias.target}, which is not available`);
    }
    const prefixed = enabled ? short.get(name) : undefined;
    if (prefixed !== undefined) return oneOf([prefixed]);
    return unknown(QUALIFIED.test(name) ? ": no MCP server offers it" : "");
  }

  /** Like `find`, and offers the nearest name that would have worked for one that means nothing. */
  function findOrSuggest(name: string, isThere?: (tool: string) => boolean): FoundName {
    const found = find(name, isThere);
    if (found.ok || !enabled) return found;
    const known = [builtins, qualified, bare, aliases, short];
    if (known.some((names) => names.has(name))) return found;
    const usable = known.flatMap((names) => [...names.keys()]).filter((other) => find(other, isThere).ok);
    const nearest = nearestName(name, usable);
    return nearest === undefined
      ? found
      : { ...found, message: `${found.message} Did you mean ${JSON.stringify(nearest)}?` };
  }

  function needsFloor(name: string, { target }: Alias): string {
    return `${JSON.stringify(name)} is an alias that this bundle has not opted in to. Write ${JSON.stringify(target)}, or ${optIn}`;
  }

  function resolve(name: string): Resolution {
    const found = findOrSuggest(name);
    return found.ok ? { ok: true, name: found.name } : found;
  }

  return {
    resolve,

    select(names) {
      const selected = namesOf(names, "The tools to use").map((name) => {
        const found = findOrSuggest(name);
        if (!found.ok) throw new ToolNameError(found);
        return found.name;
      });
      return [...new Set(selected)];
    },

    allows(policy, tool) {
      const name = fullName(tool);
      let granted = false;
      for (const entry of namesOf(policy, "A policy")) {
        const found = entry === "*" ? undefined : find(entry);
        // A bundle that has not opted in keeps the meaning that its policy had before there were aliases.
        if (enabled && found?.ok === false && found.code === "ambiguous") return false;
        granted ||=
          found === undefined ||
          (found.ok ? found.name === name : wildcards.get(entry)?.includes(name ?? "") === true);
      }
      return granted && name !== undefined;
    },

    resolveCall({ name, input }, allowed) {
      const turn = new Set(namesOf(allowed, "The allowed tools").map(fullName));
      const found = findOrSuggest(name, (tool) => turn.has(tool));
      if (!found.ok) return found;
      const adapt = found.alias?.adapt;
      // Arguments that are not an object are passed on unchanged, for the target's schema to refuse.
      return {
        ok: true,
        name: found.name,
        input: adapt && isObject(input) ? adapt(structuredClone(input)) : input,
      };
    },

    warnings: (names) =>
      [...new Set(namesOf(names, "The tools to check"))].flatMap((name) => {
        const found = find(name);
        const alias = aliases.get(name);
        if (found.ok || found.code !== "needs-floor" || alias === undefined) return [];
        return { name, canonical: alias.target, message: `Unless an MCP server offers it, ${found.message}` };
      }),

    malformedCapabilities: (capabilities) =>
      namesOf(capabilities, "The capabilities").flatMap((name) => {
        const isTool = aliases.has(name) || QUALIFIED.test(name) || builtins.has(name) || bare.has(name);
        if (CAPABILITY.test(name) && !QUALIFIED.test(name)) return [];
        const why = isTool ? "names a tool" : "is malformed";
        return {
          name,
          message: `${JSON.stringify(name)} ${why}. A capability is a host right, such as "board.read".`,
        };
      }),
  };
}

function isObject(value: unknown): value is ToolArguments {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
