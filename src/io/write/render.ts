import type { Syntax } from "../syntax/tree.js";

export type Data = string | boolean | readonly Data[] | { readonly [key: string]: Data };

/** How the file around a new value writes things. */
export interface Layout {
  readonly syntax: Syntax;
  /** `"` or `'`, or nothing in YAML that leaves its strings bare. */
  readonly quote: string;
  readonly quoteKeys: boolean;
  readonly indent: string;
  /** Objects take a line for each key. */
  readonly expanded: boolean;
  readonly trailingComma: boolean;
}

const SAFE_BARE_YAML = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z][\w./-]*(?: [\w./-]+)*$/i;

function renderString(text: string, { syntax, quote }: Layout): string {
  const json = JSON.stringify(text);
  if (syntax === "yaml" && quote === "" && SAFE_BARE_YAML.test(text)) return text;
  // Single quotes escape differently in JS and YAML, so they are kept for text that needs no escape.
  return quote === "'" && !/['\\]/.test(json) ? `'${text}'` : json;
}

function renderKey(key: string, style: Layout): string {
  if (style.syntax === "yaml") return renderString(key, style.quoteKeys ? style : { ...style, quote: "" });
  return style.quoteKeys || !/^[a-z_$][\w$]*$/i.test(key) ? renderString(key, style) : key;
}

function isObject(data: Data): data is { readonly [key: string]: Data } {
  return typeof data === "object" && !Array.isArray(data);
}

/** Lines after the first are indented from column 0. `block` is YAML outside any brackets. */
export function renderEntry(key: string, value: Data, style: Layout, block: boolean): string {
  if (!block || !style.expanded || !isObject(value) || Object.keys(value).length === 0) {
    return `${renderKey(key, style)}: ${renderValue(value, block ? { ...style, expanded: false } : style)}`;
  }
  const entries = Object.entries(value).map(([name, inner]) => renderEntry(name, inner, style, true));
  return `${renderKey(key, style)}:${below(entries.join("\n"), style)}`;
}

export function renderValue(value: Data, style: Layout): string {
  if (typeof value === "boolean") return String(value);
  if (typeof value === "string") return renderString(value, style);
  if (!isObject(value))
    return `[${value.map((item) => renderValue(item, { ...style, expanded: false })).join(", ")}]`;
  const entries = Object.entries(value).map(([key, inner]) => renderEntry(key, inner, style, false));
  if (entries.length === 0) return "{}";
  if (!style.expanded) return `{ ${entries.join(", ")} }`;
  return `{${below(entries.join(",\n"), style)}${style.trailingComma ? "," : ""}\n}`;
}

function below(lines: string, { indent }: Layout): string {
  return `\n${lines}`.replaceAll("\n", `\n${indent}`);
}
