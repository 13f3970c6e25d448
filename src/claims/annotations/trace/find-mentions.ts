import { posix } from "node:path";
import type { History } from "../../../history/history.js";
import { searchReleases, type FinderOf, type Search } from "../../../history/search.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import { isSetAside } from "../skipped-files.js";
import { bareName, foldWord, isCapitalised, nameFinder, wordFinder } from "./find-names.js";
import type { Mark, MarkReader } from "./marks.js";
import type { Suspect } from "./suspect.js";

const anyFile = (): boolean => true;

/** What a file may be asked. The name comes second in each. */
const FACTS = {
  word: (name: string): string => `word\0${name}`,
  use: (name: string): string => `use\0${bareName(name)}`,
  /** A use in a file that declares nothing of that name, and so is no use of another overload. */
  strayUse: (name: string): string => `stray\0${bareName(name)}`,
  declared: ({ name, scope, signature }: Pick<Subject, "name" | "scope" | "signature">): string =>
    `declared\0${name}\0${scope}\0${signature}`,
  mark: ({ subject, role, value }: Mark, scope = ""): string =>
    `mark\0${subject.name}\0${subject.signature}\0${role}\0${value.key}\0${scope}`,
};

/** Searches whole releases for other forms of each subject, and for a namesake that already had its number. */
export async function findMentions(
  history: History,
  reader: MarkReader,
  suspects: readonly Suspect[],
): Promise<void> {
  const languages = new Map<string, Search["among"]>();
  const likeFile = (own: string): Search["among"] => {
    const extension = posix.extname(own);
    const among =
      languages.get(extension) ?? ((path: string): boolean => path.endsWith(extension) && !isSetAside(path));
    languages.set(extension, among);
    return among;
  };
  const searches = suspects.flatMap((suspect) => {
    const { lineage, subject, lacking } = suspect;
    const own = lineage.pathIn(lacking);
    // A member of a new type may copy any other. One of an old type can only override, and its base may have a base.
    const { mark } = lineage.earliest;
    const mayCopyAny = subject.isOverride || (lineage.clues.isInNewFile && !isCapitalised(subject.name));
    const texts = mayCopyAny
      ? [FACTS.mark(mark)]
      : (subject.bases ?? []).map((base) => FACTS.mark(mark, base));
    const mayCopy = subject.kind === "declaration" && texts.length > 0;
    // On another line its file may have had another path, which only a search shows.
    const isDeclared = subject.kind === "declaration" && suspect.first !== undefined;
    const declared = {
      release: suspect.named,
      among: likeFile(own),
      texts: [FACTS.declared(subject)],
    };
    return [
      ...(isDeclared ? [{ ...declared, lineage, clue: "declaredIn" }] : []),
      ...(mayCopy
        ? [
            {
              release: lacking,
              among: likeFile(own),
              texts,
              lineage,
              clue: "copiedFrom",
            },
          ]
        : []),
      ...mentionsOf(suspect, likeFile(own)).map((search) => ({
        ...search,
        lineage,
        clue: "mentionedIn",
      })),
    ];
  });
  const found = await searchReleases(history, searches, factFinder(reader));
  for (const [at, { lineage, clue }] of searches.entries())
    if (found[at] !== undefined) lineage.clues = { ...lineage.clues, [clue]: found[at] };
}

function mentionsOf(
  { lineage, subject, named: release, lacking, first }: Suspect,
  among: Search["among"],
): Search[] {
  const { kind, name, scope, bases = [] } = subject;
  const own = lineage.pathIn(release);
  const inOwnFile = { release, among, skips: (path: string) => path !== own };
  const elsewhere = { release, among, skips: (path: string) => path === own };
  const hasFile = lineage.hasFile(release);
  // A nested key belongs to its file, unless the file itself may have had another name.
  if (kind === "key" && scope !== "")
    return first === undefined
      ? []
      : [
          hasFile
            ? { ...inOwnFile, texts: [FACTS.word(name)] }
            : { release, among, texts: [FACTS.word(name)] },
        ];
  if (kind === "place") return [];
  if (kind !== "declaration") return [{ release, among: anyFile, texts: [FACTS.word(name)] }];
  if (first === undefined) return [];
  // A type in a file of its own may have been nested in another, and many languages do not mark an override.
  const mayBeNested = !hasFile && scope === "" && isCapitalised(name);
  const mayBeInherited = bases.length > 0 && release !== lacking;
  const inBases = bases.map((base) => FACTS.declared({ ...subject, scope: base }));
  return [
    { ...inOwnFile, texts: [FACTS.strayUse(name)] },
    {
      ...elsewhere,
      texts: mayBeNested || mayBeInherited ? [FACTS.use(name)] : inBases,
    },
  ].filter(({ texts }) => texts.length > 0);
}

function factFinder(reader: MarkReader): FinderOf {
  return (facts) => {
    const wanted = new Set(facts);
    const namesIn = (isWord: boolean): string[] =>
      facts.flatMap((fact) => (fact.startsWith("word") === isWord ? (fact.split("\0")[1] ?? []) : []));
    const words = namesIn(true);
    const [findWords, findNames] = [wordFinder(words), nameFinder(namesIn(false))];
    return (bytes, path, blob) => {
      const file = reader.open(path, bytes.toString());
      const folded = new Set([...findWords(path), ...findWords(file.text)]);
      const { used, declared } = findNames(file);
      const isDeclared = new Set(declared.map(({ name }) => bareName(name)));
      return [
        ...(folded.size === 0 ? [] : words.filter((word) => folded.has(foldWord(word))).map(FACTS.word)),
        ...[...used].flatMap((name) => [
          FACTS.use(name),
          ...(isDeclared.has(name) ? [] : [FACTS.strayUse(name)]),
        ]),
        ...declared.map(FACTS.declared),
        ...(declared.length === 0
          ? []
          : reader
              .read(file, blob)
              .all.flatMap((mark) => [FACTS.mark(mark), FACTS.mark(mark, mark.subject.scope)])),
      ].filter((fact) => wanted.has(fact));
    };
  };
}
