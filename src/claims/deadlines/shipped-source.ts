const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|s[ac]ss|less|py[ix]?|rb|php|java|kts?|scala|groovy|clj[cs]?|go|rs|exs?|erl|[ch](?:pp|xx)?|cc|hh|mm?|cs|fs|swift|dart|lua|p[lm]|r|jl|hs|ml|zig|sh|ps[m]?1)$|(?:^|\/)meta\/runtime\.yml$/i;
const NOT_SHIPPED =
  /(?:^|\/)(?:\.[^/]+|docs?|documentation|website|examples?|samples?|demos?|bench(?:es|marks?)?)\//i;

/** A manual keeps old promises as history, and shows others as examples. */
export function isShippedSource(path: string): boolean {
  // Below Maven's src/main the folders are package names.
  return SOURCE.test(path) && !NOT_SHIPPED.test(path.replace(/(?<=(?:^|\/)src\/main\/).*/, ""));
}
