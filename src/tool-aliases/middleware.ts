import type { LanguageModelMiddleware } from "ai";
import type { ToolCall } from "./resolver.js";

type Params = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];
type StreamResult = Awaited<ReturnType<NonNullable<LanguageModelMiddleware["wrapStream"]>>>;
type Part = StreamResult["stream"] extends ReadableStream<infer Item> ? Item : never;
type CallPart = Extract<Part, { type: "tool-call" | "tool-input-start" }>;

/** Gives the call to make in place of a model's, if its name means one of the step's tools. */
export type Redirect = (call: ToolCall, stepTools: readonly string[]) => ToolCall | undefined;

/** Where a renamed call keeps its first spelling, in `providerMetadata` and later in `providerOptions`. */
const METADATA_KEY = "release-floors";

/** The name that the model wrote, for a tool call or a tool result of a step. `toolName` is the tool that ran. */
export function requestedToolName(part: {
  readonly toolName: string;
  readonly providerMetadata?: object | undefined;
}): string {
  return originalIn(part.providerMetadata)?.toolName ?? part.toolName;
}

function originalIn(metadata: object | undefined): { toolName: string; input?: string } | undefined {
  const original = (
    metadata as Record<string, { toolName?: unknown; input?: unknown } | undefined> | undefined
  )?.[METADATA_KEY];
  if (typeof original?.toolName !== "string") return undefined;
  return {
    toolName: original.toolName,
    ...(typeof original.input === "string" && { input: original.input }),
  };
}

/**
 * Renames calls between the model and the SDK, so that the SDK's own validation, approval and execution see only the
 * target. Stored history keeps the target's name too, which resuming after an approval depends on.
 */
export function aliasMiddleware(redirect: Redirect): LanguageModelMiddleware {
  function rename<Item extends { readonly type: string }>(item: Item, params: Params): Item {
    if (item.type !== "tool-call" && item.type !== "tool-input-start") return item;
    const part = item as unknown as CallPart;
    const stepTools = params.toolChoice?.type === "none" ? [] : (params.tools ?? []).map(({ name }) => name);
    if (part.providerExecuted || stepTools.includes(part.toolName)) return item;

    const written = part.type === "tool-call" ? part.input : undefined;
    const input = parseInput(written);
    const target = redirect({ name: part.toolName, input }, stepTools);
    if (target === undefined) return item;
    const isAdapted = target.input !== input;
    const original = { toolName: part.toolName, ...(isAdapted && { input: written }) };
    return {
      ...item,
      toolName: target.name,
      ...(isAdapted && { input: JSON.stringify(target.input) }),
      providerMetadata: { ...part.providerMetadata, [METADATA_KEY]: original },
    };
  }

  return {
    specificationVersion: "v3",
    transformParams: ({ params }) => Promise.resolve({ ...params, prompt: withOriginalNames(params.prompt) }),
    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      return { ...result, content: result.content.map((part) => rename(part, params)) };
    },
    async wrapStream({ doStream, params }) {
      const result = await doStream();
      const renaming = new TransformStream<Part, Part>({
        transform: (part, stream) => stream.enqueue(rename(part, params)),
      });
      return { ...result, stream: result.stream.pipeThrough(renaming) };
    },
  };
}

/** Input that is not JSON stays as it is, for the SDK to report. */
function parseInput(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The conversation as the provider wrote it. */
function withOriginalNames(prompt: Params["prompt"]): Params["prompt"] {
  const nameOfCall = new Map<string, string>();
  return prompt.map((message) => {
    if (message.role !== "assistant" && message.role !== "tool") return message;
    const content = message.content.map((part) => {
      if (part.type !== "tool-call" && part.type !== "tool-result") return part;
      const original = originalIn(part.providerOptions);
      // Some providers use an id again in a later step, so each call replaces what its id meant.
      if (part.type === "tool-call") nameOfCall.set(part.toolCallId, original?.toolName ?? part.toolName);
      const others = Object.entries(part.providerOptions ?? {}).filter(([key]) => key !== METADATA_KEY);
      return {
        ...part,
        toolName: nameOfCall.get(part.toolCallId) ?? part.toolName,
        ...(part.type === "tool-call" &&
          original?.input !== undefined && { input: parseInput(original.input) }),
        ...(original && { providerOptions: others.length > 0 ? Object.fromEntries(others) : undefined }),
      };
    });
    return { ...message, content } as typeof message;
  });
}
