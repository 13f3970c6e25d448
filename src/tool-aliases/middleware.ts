import type { LanguageModelMiddleware } from "ai";
import { METADATA_KEY, originalIn, rememberName } from "./requested-name.js";
import type { ToolCall } from "./resolver.js";

type Params = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];
type StreamResult = Awaited<ReturnType<NonNullable<LanguageModelMiddleware["wrapStream"]>>>;
type Part = StreamResult["stream"] extends ReadableStream<infer Item> ? Item : never;
type CallPart = Extract<Part, { type: "tool-call" | "tool-input-start" }>;

/** Returns the call to make in place of a model's, if its name means one of the step's tools. */
export type Redirect = (call: ToolCall, stepTools: readonly string[]) => ToolCall | undefined;

/**
 * Renames calls between the model and the SDK, so that the SDK's own validation, approval and execution see only the
 * target. Stored history keeps the target's name too, which resuming after an approval depends on. `offered` has the
 * provider's name for each tool whose own name it would reject.
 */
export function aliasMiddleware(
  redirect: Redirect,
  offered: ReadonlyMap<string, string>,
): LanguageModelMiddleware {
  const ownNames = new Map(Array.from(offered, ([own, name]) => [name, own]));
  const ownName = (name: string): string => ownNames.get(name) ?? name;
  const offeredName = (name: string): string => offered.get(name) ?? name;

  function rename(part: CallPart, params: Params): CallPart {
    const stepTools =
      params.toolChoice?.type === "none" ? [] : (params.tools ?? []).map(({ name }) => ownName(name));
    if (stepTools.includes(part.toolName)) return part;

    const written = part.type === "tool-call" ? part.input : undefined;
    const input = parseInput(written);
    const call = { name: ownName(part.toolName), input };
    const target = stepTools.includes(call.name) ? call : redirect(call, stepTools);
    if (target === undefined) return part;
    const isAdapted = target.input !== input;
    const original = { toolName: part.toolName, ...(isAdapted && { input: written }) };
    return {
      ...part,
      toolName: target.name,
      ...(isAdapted && { input: JSON.stringify(target.input) }),
      providerMetadata: { ...part.providerMetadata, [METADATA_KEY]: original },
    };
  }

  function fromProvider<Item extends { readonly type: string }>(item: Item, params: Params): Item {
    if (item.type !== "tool-call" && item.type !== "tool-input-start") return item;
    const part = item as unknown as CallPart;
    if (part.providerExecuted) return item;
    const renamed = rename(part, params);
    if (renamed.type === "tool-call")
      rememberName({ ...renamed, input: parseInput(renamed.input) }, part.toolName);
    return renamed as unknown as Item;
  }

  function toProvider(params: Params): Params {
    const { prompt, tools, toolChoice } = params;
    return {
      ...params,
      prompt: withOriginalNames(prompt, offeredName),
      tools: tools?.map((tool) => ({ ...tool, name: offeredName(tool.name) })),
      toolChoice:
        toolChoice?.type === "tool"
          ? { ...toolChoice, toolName: offeredName(toolChoice.toolName) }
          : toolChoice,
    };
  }

  return {
    specificationVersion: "v3",
    transformParams: ({ params }) => Promise.resolve(toProvider(params)),
    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      return { ...result, content: result.content.map((part) => fromProvider(part, params)) };
    },
    async wrapStream({ doStream, params }) {
      const result = await doStream();
      const renaming = new TransformStream<Part, Part>({
        transform: (part, stream) => stream.enqueue(fromProvider(part, params)),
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
    return text;
  }
}

/** The conversation as the provider wrote it. */
function withOriginalNames(
  prompt: Params["prompt"],
  offeredName: (name: string) => string,
): Params["prompt"] {
  const nameOfCall = new Map<string, string>();
  return prompt.map((message) => {
    if (message.role !== "assistant" && message.role !== "tool") return message;
    const content = message.content.map((part) => {
      if (part.type !== "tool-call" && part.type !== "tool-result") return part;
      const original = originalIn(part.providerOptions);
      // Some providers use an id again in a later step, so each call replaces what its id meant.
      if (part.type === "tool-call")
        nameOfCall.set(part.toolCallId, original?.toolName ?? offeredName(part.toolName));
      const others = Object.entries(part.providerOptions ?? {}).filter(([key]) => key !== METADATA_KEY);
      return {
        ...part,
        toolName: nameOfCall.get(part.toolCallId) ?? offeredName(part.toolName),
        ...(part.type === "tool-call" &&
          original?.input !== undefined && { input: parseInput(original.input) }),
        ...(original && { providerOptions: others.length > 0 ? Object.fromEntries(others) : undefined }),
      };
    });
    return { ...message, content } as typeof message;
  });
}
