import { changesIn } from "../../../history/changes.js";
import { selectFiles, type Listing } from "../../../io/read/listing.js";
import { isAtOrUnder } from "../../../io/read/location.js";
import type { Span } from "../../../io/syntax/source.js";
import { addAnnotation } from "../../../outline/parsers/annotate/add-annotation.js";
import { ReleaseIndex } from "../../../rule/annotations/release-index.js";
import type { MissingAnnotations, Spelling, Unannotated } from "../../../rule/missing/model.js";
import { WORK_TREE, type Release } from "../../../rule/timeline.js";
import { splitFormat } from "../../../versions/stamp-format.js";
import type { ClaimQuery } from "../../claim-query.js";
import { isIgnoredFile } from "../../ignore-markers.js";
import { isFileInScope, isOnLines } from "../../scope.js";
import type { Dialect } from "../dialect.js";
import { underOtherProducts } from "../other-products.js";
import { Parsers } from "../parsers.js";
import { MarkReader } from "../trace/marks.js";
import { isNeverApi, languagesOf } from "./api-files.js";
import { candidatesIn } from "./candidates.js";
import { CodeFiles, type CodeFile, type DeclarationInFile } from "./code-files.js";
import { displayName } from "./identity.js";
import { keepOffered } from "./importable.js";
import { Relatives } from "./relatives.js";
import { spellingFinder } from "./spellings.js";
import { traceMissing, type TracedDeclaration } from "./trace-missing.js";

const GENERATED = /\bCode generated .*DO NOT EDIT|@generated\b/;

/** Finds the public declarations that have no annotation and seem new. `chosen` are the files whose annotations count. */
export async function readMissing(
  query: ClaimQuery,
  dialect: Dialect,
  chosen: readonly string[],
  baseline: Release | undefined,
): Promise<MissingAnnotations> {
  const { location, history, scope = {} } = query;
  const listing = await query.listing();
  const parsers = new Parsers(location);
  const covered = chosen.filter((path) => parsers.covers(path));
  const files = new CodeFiles(query, dialect, parsers, covered);
  const asked = await apiFiles(query, listing, parsers, chosen);
  const parsable = asked.filter((path) => parsers.covers(path));
  const baselines = [baseline ?? [], releaseBeforeBase(query) ?? []].flat();
  const changed =
    history && baseline?.commit !== undefined && baseline.commit !== WORK_TREE
      ? new Set((await changesIn(history, [[baseline.commit, WORK_TREE]])).flat().map(({ path }) => path))
      : undefined;
  const parsed: CodeFile[] = [];
  const unparsed: string[] = [];
  for (const path of parsable.filter((one) => changed?.has(one) ?? true)) {
    const text = files.bytes(path)?.toString();
    if (text === undefined || isIgnoredFile(text) || GENERATED.test(text.slice(0, 2000))) continue;
    const file = await files.parse(path);
    if (file === undefined) unparsed.push(parsers.inProject(path));
    else parsed.push(file);
  }
  const candidates = parsed
    .flatMap(candidatesIn)
    .filter((one) => isOnLines(nameSpan(one), scope.lines?.get(one.file.path)));
  const offered = await keepOffered(query, listing, files, parsers, candidates);

  const search = { reader: new MarkReader(dialect), parsers, relatives: new Relatives(files), baselines };
  const traced = history ? await traceMissing({ ...search, history }, offered) : [];
  const [tokenIn, spellingsFor] = [tokenFinder(query, listing), spellingFinder(files, parsed)];
  return {
    all: traced.map((one) => unannotated(one, tokenIn(one.file.path), spellingsFor(one.file))),
    baselines,
    checked: parsable.length - unparsed.length,
    passedOver: [
      ...languagesOf(asked.flatMap((path) => (parsers.covers(path) ? [] : parsers.inProject(path)))),
      ...unparsed.map((file) => ({ language: undefined, files: [file] })),
    ],
  };
}

/** Examples and scripts count only where a path or a glob asks for them. */
async function apiFiles(
  query: ClaimQuery,
  listing: Listing,
  parsers: Parsers,
  chosen: readonly string[],
): Promise<string[]> {
  const { location, config, scope = {} } = query;
  const globs = config.requireAnnotations?.files;
  const globbed = globs && new Set(selectFiles(location, listing, globs));
  const named = (scope.paths ?? []).filter((path) => parsers.inProject(path) !== "");
  const paths = chosen.filter((path) => {
    const above = named.find((other) => isAtOrUnder(path, other));
    if (!isFileInScope(scope, path)) return false;
    if (above !== undefined) return above === path || !isNeverApi(path.slice(above.length));
    return globbed?.has(path) ?? !isNeverApi(parsers.inProject(path));
  });
  const foreign = await underOtherProducts(query, paths);
  return paths.filter((path) => !foreign.has(path)).sort();
}

/** What a branch's base had already shipped is not that branch's to annotate, though it touched the line. */
function releaseBeforeBase({ scope, timeline }: ClaimQuery): Release | undefined {
  const { fork } = scope ?? {};
  const { isAncestor, forkOf } = timeline.facts;
  return fork === undefined
    ? undefined
    : ReleaseIndex.of(timeline).line.findLast(
        ({ commit }) => commit !== undefined && isAncestor(forkOf(commit) ?? commit, fork),
      );
}

/** The token that the cut stamps in a file, without the words that its format writes around the version. */
function tokenFinder(
  { location, config }: ClaimQuery,
  listing: Listing,
): (path: string) => string | undefined {
  const tokens = config.placeholders.flatMap((rule) => {
    const { prefix, suffix } = splitFormat(rule.format);
    const { token = "" } = rule;
    const start = /\s$/.test(prefix) && token.startsWith(prefix) ? prefix.length : 0;
    const value = suffix === "" ? token.slice(start) : "";
    return /^\S+$/.test(value) ? { value, files: new Set(selectFiles(location, listing, rule)) } : [];
  });
  return (path) => tokens.find(({ files }) => files.has(path))?.value;
}

function nameSpan({ file: { source }, declaration: { nameStart, name } }: DeclarationInFile): Span {
  return { source, start: nameStart, end: nameStart + name.length };
}

function unannotated(
  { file, declaration, presence, owner, formerly, mayBeOlder, outerValues }: TracedDeclaration,
  token: string | undefined,
  spellings: readonly Spelling[],
): Unannotated {
  const { source, isWritable } = file;
  return {
    name: displayName(declaration),
    at: nameSpan({ file, declaration }),
    presence,
    owner,
    formerly,
    mayBeOlder,
    outerValues,
    token,
    spellings,
    takesNoPatch: declaration.doc?.syntax === "ansible",
    annotate: (value) => (isWritable ? addAnnotation(source, declaration, value) : undefined),
  };
}
