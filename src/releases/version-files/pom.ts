import type { XmlElement } from "@rgrove/parse-xml";
import type { Source } from "../../io/syntax/source.js";
import { foldersUp, sourceIn } from "./find-file.js";
import type { PackageDeclaration, VersionFileKind } from "./version-file-kind.js";
import { elementsOf, parseXmlRoot } from "./xml.js";

const PROPERTY = /\$\{([^{}]+)\}/g;
const LONG_LIST = /<(?:dependencyManagement|dependencies|build|profiles|developers|contributors)>/;

export const POM: VersionFileKind = {
  scheme: "maven",
  async find(folders) {
    const pom = sourceIn(folders.cwd, "pom.xml", folders);
    if (pom === undefined) return [];
    const config = foldersUp(folders)
      .map((folder) => sourceIn(folder, ".mvn/maven.config", folders))
      .find(Boolean);
    const defined = definitions(config?.text ?? "");
    // A bump changes the file that sets the version's first property.
    if (config !== undefined) {
      const [first] = writtenVersion(await parseXmlRoot(pom))?.matchAll(PROPERTY) ?? [];
      if (defined.has(first?.[1] ?? ""))
        return [{ source: config, read: ({ text }) => readPom(pom, definitions(text)) }];
    }
    return [{ source: pom, read: (source) => readPom(source, defined) }];
  },
};

/** A project may have thousands of revisions of its pom, and what is wanted is nearly always above the long lists. */
async function readPom(source: Source, defined: ReadonlyMap<string, string>): Promise<PackageDeclaration> {
  const end = source.text.search(LONG_LIST);
  const top = { ...source, text: `${source.text.slice(0, end)}</project>` };
  const found = end === -1 ? undefined : await readProject(top, defined).catch(() => undefined);
  const isSettled = found?.name !== undefined && !found.isShared && !found.version?.includes("${");
  return isSettled ? found : readProject(source, defined);
}

/** CI-friendly versions, such as `${revision}${changelist}`, are made of properties. Those of the command line win. */
async function readProject(
  source: Source,
  defined: ReadonlyMap<string, string>,
): Promise<PackageDeclaration> {
  const project = await parseXmlRoot(source);
  const version = writtenVersion(project)?.replace(
    PROPERTY,
    (reference, name: string) => defined.get(name) ?? textAt(project, "properties", name) ?? reference,
  );
  return { name: textAt(project, "artifactId"), version, isShared: textAt(project, "version") === undefined };
}

function writtenVersion(project: XmlElement | undefined): string | undefined {
  return textAt(project, "version") ?? textAt(project, "parent", "version");
}

/** The properties that `.mvn/maven.config` adds to every command line. */
function definitions(text: string): Map<string, string> {
  const found = text.replace(/^\s*#.*/gm, "").matchAll(/(?<!\S)(?:-D\s*|--define[=\s]\s*)([\w.-]+)=(\S*)/g);
  return new Map([...found].map(([, name = "", value = ""]) => [name, value.replace(/["']/g, "")]));
}

function textAt(element: XmlElement | undefined, ...[name, ...rest]: string[]): string | undefined {
  if (name === undefined || element === undefined) return element?.text.trim();
  return textAt(
    elementsOf(element).find((inner) => inner.name === name),
    ...rest,
  );
}
