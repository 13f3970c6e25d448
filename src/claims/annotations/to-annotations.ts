import type { PlaceholderRule } from "../../io/config/placeholder-rule.js";
import type { Annotation } from "../../rule/annotations/model.js";
import type { Statement } from "../../rule/annotations/statement.js";
import { firstPlace } from "../../collections/first-place.js";
import type { ScannedFile } from "../scan-files.js";
import type { StyledFile } from "./annotation-finder.js";
import type { Parsed } from "./parse/parse-annotations.js";

/** What a configured token says, where it is not the value of any other style. */
export const BARE_TOKEN: Statement = {
  role: "added",
  value: { kind: "token", key: "token" },
  remark: "",
  subject: { kind: "place", name: "", scope: "" },
  isInProse: false,
  isYaml: false,
  mayLookAhead: false,
  mayBeDeadline: false,
  takesNoPatch: false,
  isInName: false,
  misspelt: undefined,
};

export interface FoundAnnotation extends Annotation {
  readonly isIgnored: boolean;
  /** For a configured token. */
  readonly rule?: PlaceholderRule;
}

/** One file's annotations in their order. A configured token takes the place of the value that it is, or contains. */
export function annotationsOf(
  styled: StyledFile | undefined,
  scanned: ScannedFile | undefined,
): FoundAnnotation[] {
  const { parsed = [] } = styled ?? {};
  const claimed = new Set<Parsed>();
  const placeholders = (scanned?.tokens ?? []).map(({ start, end, rule }): FoundAnnotation => {
    const next = parsed[firstPlace(parsed, (one) => one.end > start)];
    const own = next !== undefined && next.start < end ? next : undefined;
    if (own !== undefined) claimed.add(own);
    const { role, remark, subject } = own ?? BARE_TOKEN;
    const at = { source: scanned!.source, start, end };
    const placeholder = { format: rule.format };
    return {
      ...BARE_TOKEN,
      role,
      remark,
      subject,
      at,
      rule,
      placeholder,
      isForeign: false,
      isWritable: true,
      isIgnored: false,
      sample: undefined,
    };
  });
  if (styled === undefined) return placeholders;

  // Edits to one file must share its text.
  const source = scanned?.source ?? styled.source;
  const sample = sampleIn(styled);
  const others = parsed
    .filter((one) => !claimed.has(one))
    .map(({ start, end, ...statement }): FoundAnnotation => {
      const isWritable = styled.isWritable && !statement.isInName;
      return { ...statement, at: { source, start, end }, isForeign: false, isWritable, sample };
    });
  return [...placeholders, ...others].sort((left, right) => left.at.start - right.at.start);
}

/** A version as a file spells it. */
export function sampleIn({ parsed, source }: StyledFile): string | undefined {
  const versioned = parsed.find(({ value, isInName }) => value.kind === "version" && !isInName);
  return versioned && source.text.slice(versioned.start, versioned.end);
}
