import { digest } from "./digest.js";

/** Where a renamed call keeps its first spelling, in `providerMetadata` and later in `providerOptions`. */
export const METADATA_KEY = "release-floors";

interface ToolEvent {
  readonly type?: string;
  readonly toolCallId?: string;
  readonly toolName: string;
  readonly input?: unknown;
  readonly providerMetadata?: object | undefined;
}

/**
 * The SDK drops the metadata from the error that it makes for invalid arguments, so recent renames are kept here. A
 * program may load both the ES module and the CommonJS copy of this file, and they must share the one map.
 */
const recentNames = ((globalThis as Record<symbol, Map<string, string> | undefined>)[
  Symbol.for("release-floors.recentNames")
] ??= new Map<string, string>());
const MOST_REMEMBERED = 10_000;

// Some providers number their calls, so an id alone does not tell two runs apart.
const keyOf = ({ toolCallId, toolName, input }: ToolEvent): string =>
  `${toolCallId} ${digest(JSON.stringify([toolName, input]))}`;

export function rememberName(call: ToolEvent, requested: string): void {
  const key = keyOf(call);
  recentNames.delete(key);
  if (requested !== call.toolName) recentNames.set(key, requested);
  const [oldest = key] = recentNames.keys();
  if (recentNames.size > MOST_REMEMBERED) recentNames.delete(oldest);
}

/** The name that the model wrote, for a step's tool call, result or error. `toolName` is the tool that it meant. */
export function requestedToolName(part: ToolEvent): string {
  return (
    originalIn(part.providerMetadata)?.toolName ??
    (part.type === "tool-error" ? recentNames.get(keyOf(part)) : undefined) ??
    part.toolName
  );
}

export function originalIn(metadata: object | undefined): { toolName: string; input?: string } | undefined {
  const original = (
    metadata as Record<string, { toolName?: unknown; input?: unknown } | undefined> | undefined
  )?.[METADATA_KEY];
  if (typeof original?.toolName !== "string") return undefined;
  return {
    toolName: original.toolName,
    ...(typeof original.input === "string" && { input: original.input }),
  };
}
