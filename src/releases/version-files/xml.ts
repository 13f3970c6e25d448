import type { XmlElement } from "@rgrove/parse-xml";
import { InputError, messageOf } from "../../io/input-error.js";
import type { Source } from "../../io/syntax/source.js";

export async function parseXmlRoot({ file, text }: Source): Promise<XmlElement | undefined> {
  const { parseXml, XmlError } = await import("@rgrove/parse-xml");
  try {
    return parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root ?? undefined;
  } catch (error) {
    const cause = messageOf(error).replace(/ \(line [^]*/, "");
    throw new InputError(
      `this is not valid XML: ${cause}.`,
      file,
      error instanceof XmlError ? error.line : undefined,
    );
  }
}

export function elementsOf(element: XmlElement | undefined): XmlElement[] {
  return element?.children.filter((node): node is XmlElement => "attributes" in node) ?? [];
}
