export {
  DEFAULT_ALIASES,
  EXECUTION_ALIASES,
  type Alias,
  type Aliases,
  type ToolArguments,
} from "./presets.js";
export type { Names } from "./names.js";
export { createToolResolver, ToolNameError } from "./resolver.js";
export type {
  AliasWarning,
  CallResolution,
  Resolution,
  ToolCall,
  ToolResolver,
  ToolResolverOptions,
  Unresolved,
} from "./resolver.js";
