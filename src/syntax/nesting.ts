import type { InputError } from "../input-error.js";
import { LIMITS } from "../limits.js";
import { errorAt, type Source } from "./source.js";

export function tooDeep(source: Source, offset: number): InputError {
  return errorAt(source, offset, `nesting goes past the limit of ${LIMITS.nesting} levels.`);
}

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|["'`]|[[\](){},;]|[-+*/%!~?=<>&|^.:]|\b(?:as|satisfies|new|typeof|keyof|void|await|delete|yield|in|instanceof|if|else|do|while|for|const|export|import|function)\b/g;
const STRING_END: Readonly<Record<string, RegExp>> = { '"': /\\[^]|["\n]/g, "'": /\\[^]|['\n]/g };
const STARTS_STATEMENT = new Set(["export", "import", "function"]);

/** Refuses JS or JSON that would overflow a recursive parser, before one sees it. */
export function refuseDeepCode(source: Source): void {
  const { text } = source;
  const outerChains: number[] = [];
  let chain = 0;
  let elses = 0;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match !== null; match = TOKEN.exec(text)) {
    const [token] = match;
    const stringEnd = STRING_END[token];
    if (stringEnd !== undefined) TOKEN.lastIndex = endOfString(text, TOKEN.lastIndex, stringEnd);
    else if (token.startsWith("//") || token.startsWith("/*")) continue;
    else if ("[({".includes(token)) outerChains.push(++chain);
    else if ("])}".includes(token)) chain = outerChains.pop() ?? 0;
    else if (token === "," || token === ";" || STARTS_STATEMENT.has(token)) chain = outerChains.at(-1) ?? 0;
    else if (token === "else") elses++;
    else chain++;
    if (outerChains.length > LIMITS.nesting) throw tooDeep(source, match.index);
    if (chain + elses > LIMITS.operatorChain) {
      throw errorAt(
        source,
        match.index,
        `this code chains more than the limit of ${LIMITS.operatorChain} operators.`,
      );
    }
  }
}

function endOfString(text: string, from: number, end: RegExp): number {
  end.lastIndex = from;
  for (let match = end.exec(text); match !== null; match = end.exec(text)) {
    if (match[0].length === 1) return end.lastIndex;
  }
  return text.length;
}
