import jsTokens from "js-tokens";
import type { InputError } from "../input-error.js";
import { LIMITS } from "../limits.js";
import { errorAt, type Source } from "./source.js";

export function tooDeep(source: Source, offset: number): InputError {
  return errorAt(source, offset, `nesting goes past the limit of ${LIMITS.nesting} levels.`);
}

const OPERATOR_WORD =
  /^(?:as|satisfies|new|typeof|keyof|readonly|extends|void|await|delete|yield|in|instanceof|if|do|while|for|with)$/;
const ENDS_CHAIN = /^(?:[,;]|export|import|function)$/;

/** Most files are, and the tokenizer takes milliseconds to start. */
function isTooSmallToOverflow(text: string): boolean {
  const tokens = text.length < 10 * LIMITS.operatorChain ? (text.match(/[a-z]+|[^\s\w]/gi) ?? []) : undefined;
  return (
    tokens !== undefined &&
    tokens.length <= LIMITS.operatorChain &&
    text.split(/[[({]/).length <= LIMITS.nesting
  );
}

/** Refuses JS or JSON that would overflow a recursive parser, before one sees it. */
export function refuseDeepCode(source: Source): void {
  if (isTooSmallToOverflow(source.text)) return;
  const outerChains: number[] = [];
  let chain = 0;
  // These nest past a comma or a semicolon, and only a parser knows where they end.
  let openEnded = 0;
  // Without JSX, every ">" in a list of type arguments closes one, and typed code has thousands of those.
  const closesAngles = /\.[cm]?ts$/i.test(source.file);
  const outerAngles: number[] = [];
  let angles = 0;
  let offset = 0;
  for (const { type, value } of jsTokens(source.text)) {
    const isMark = type === "Punctuator";
    if (type === "TemplateHead" || (isMark && "[({".includes(value))) {
      outerChains.push(++chain);
      outerAngles.push(angles);
    } else if (type === "TemplateTail" || (isMark && "])}".includes(value))) {
      chain = outerChains.pop() ?? 0;
      angles = outerAngles.pop() ?? 0;
    } else if (closesAngles && (value === "<" || value === "<<")) angles += value.length;
    else if (closesAngles && isMark && /^>+$/.test(value)) {
      angles = Math.max(outerAngles.at(-1) ?? 0, angles - value.length);
      chain++;
    } else if (value === "<" || value === "else") openEnded++;
    else if (ENDS_CHAIN.test(value)) chain = outerChains.at(-1) ?? 0;
    else if (isMark || type === "NoSubstitutionTemplate" || OPERATOR_WORD.test(value)) chain++;

    if (outerChains.length > LIMITS.nesting) throw tooDeep(source, offset);
    if (chain + openEnded + angles > LIMITS.operatorChain) {
      throw errorAt(
        source,
        offset,
        `this code chains more than the limit of ${LIMITS.operatorChain} operators.`,
      );
    }
    offset += value.length;
  }
}
