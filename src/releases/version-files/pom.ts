import type { XmlElement } from "@rgrove/parse-xml";
import { InputError, messageOf } from "../../io/input-error.js";
import type { Source } from "../../io/syntax/source.js";
import { named } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

export const POM: VersionFileKind = {
  scheme: "maven",
  find: named("pom.xml", async (source) => {
    const project = await parsePom(source);
    const own = textAt(project, "version");
    // CI-friendly versions, such as ${revision}${changelist}, are made of the pom's own properties.
    const version = (own ?? textAt(project, "parent", "version"))?.replace(
      /\$\{([^{}]+)\}/g,
      (reference, property: string) => textAt(project, "properties", property) ?? reference,
    );
    return { name: textAt(project, "artifactId"), version, isShared: own === undefined };
  }),
};

async function parsePom({ file, text }: Source): Promise<XmlElement | undefined> {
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

function textAt(element: XmlElement | undefined, ...[name, ...rest]: string[]): string | undefined {
  if (name === undefined || element === undefined) return element?.text.trim();
  const inner = element.children.find(
    (node): node is XmlElement => "attributes" in node && node.name === name,
  );
  return textAt(inner, ...rest);
}
