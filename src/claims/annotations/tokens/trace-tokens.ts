import { isUtf8 } from "node:buffer";
import { basename, join, posix } from "node:path";
import { changesIn } from "../../../history/changes.js";
import type { History } from "../../../history/history.js";
import type { PlaceholderRule } from "../../../io/config/placeholder-rule.js";
import { CONFIG_FILE } from "../../../io/config/read-config.js";
import { LIMITS } from "../../../io/limits.js";
import { globFromRoot, globTest, type Listing } from "../../../io/read/listing.js";
import { isAtOrUnder, pathFrom } from "../../../io/read/location.js";
import { readBytes, sourceOf } from "../../../io/read/read-file.js";
import type { Source } from "../../../io/syntax/source.js";
import type { StaleStamp } from "../../../rule/annotations/model.js";
import type { Presence } from "../../../rule/presence.js";
import { WORK_TREE, type Timeline } from "../../../rule/timeline.js";
import type { ClaimQuery } from "../../claim-query.js";
import { dateTokens, type Stop, type TokenQuery } from "./date-tokens.js";
import type { Token } from "./find-tokens.js";
import { revisionParser, type Sought } from "./identity/occurrence.js";
import { findStaleStamps, promisedVersions } from "./stale-stamps.js";
import { fieldsOf } from "./stamps.js";

/** A file of the work tree, and all its tokens. Those that only a style finds have no rule. */
export interface TokenFile {
  readonly source: Source;
  readonly tokens: readonly (Omit<Token, "rule"> & Partial<Token>)[];
}

const MOST_SPELLINGS = 8;

/** Follows tokens back through moves and rewordings. */
export class TokenTracer {
  readonly #query: ClaimQuery;
  readonly #history: History;
  readonly #listing: Listing;
  readonly #beforeCut: Timeline;
  /** The versions that prereleases led to, and that this cut replaces. */
  readonly #replaced: readonly string[];
  readonly #mentioning: string[] = [];

  constructor(query: ClaimQuery, history: History, listing: Listing) {
    const { timeline, cutting } = query;
    const { all, versions } = timeline;
    this.#query = query;
    this.#history = history;
    this.#listing = listing;
    this.#beforeCut = timeline.with({
      all: all.filter(({ version, commit }) => version !== cutting && commit !== WORK_TREE),
    });
    const isStableCut = cutting !== undefined && versions.isStable(cutting);
    this.#replaced = isStableCut
      ? promisedVersions(this.#beforeCut).filter((version) => version !== cutting)
      : [];
  }

  /** Notes a file that mentions a version which the cut may replace. `path` is from the root. */
  visit(path: string, bytes: Buffer, rules: readonly PlaceholderRule[]): void {
    const { versions } = this.#beforeCut;
    const isMentioned = ({ format }: PlaceholderRule): boolean =>
      this.#replaced.some((version) => bytes.includes(fieldsOf(format, version, versions)));
    if (rules.some(isMentioned)) this.#mentioning.push(path);
  }

  /** The presence of each token, by its file's path from the root and its place in that file. */
  async date(
    files: ReadonlyMap<string, TokenFile>,
    findStyled: Sought["findStyled"],
  ): Promise<Map<string, Presence>> {
    const sought = { rules: this.#query.config.placeholders, spellings: spellingsIn(files), findStyled };
    const parse = revisionParser(sought);
    const tokens = [...files]
      .flatMap(([path, { source, tokens: known }]) => parse(path, source.text, known).occurrences)
      .filter(({ kind }) => kind === "token");
    const presence = await dateTokens(this.#tokenQuery([...files.keys()], sought), WORK_TREE, tokens);
    return new Map(tokens.map(({ revision, start }, at) => [`${start} ${revision.path}`, presence[at]!]));
  }

  /** `isStamped` tells the files that a placeholder's globs choose. */
  async staleStamps(isStamped: (path: string) => boolean): Promise<StaleStamp[]> {
    const { cutting, config, location } = this.#query;
    if (cutting === undefined || config.placeholders.length === 0) return [];
    const [edited = []] = await changesIn(this.#history, [[this.#history.head.commit, WORK_TREE]]);
    const sources = new Map<string, Source>();
    for (const fromRoot of new Set([
      ...this.#mentioning,
      ...edited.map(({ path }) => path).filter(isStamped),
    ])) {
      const path = join(location.root, fromRoot);
      const file = pathFrom(location.cwd, path);
      // No cut could have stamped a link, the config, or a file that is not text.
      const bytes = basename(path) === CONFIG_FILE ? undefined : readBytes(path, file, LIMITS.textBytes);
      const source = bytes && isUtf8(bytes) && !bytes.includes(0) ? sourceOf(path, file, bytes) : undefined;
      if (source?.path === path) sources.set(fromRoot, source);
    }
    const query = this.#tokenQuery([...sources.keys()], { rules: config.placeholders });
    return findStaleStamps({ ...query, cutting, timeline: this.#beforeCut, sources });
  }

  #tokenQuery(paths: readonly string[], sought: Sought): TokenQuery {
    const { location, config, releases } = this.#query;
    const own = new Set(paths);
    const extensions = new Set(paths.map((path) => posix.extname(path)));
    const folder = pathFrom(location.root, location.cwd);
    const tests = config.placeholders.map(({ globs }) =>
      globTest(globs.map((glob) => globFromRoot(location, glob))),
    );
    const source: TokenQuery["source"] = {
      history: this.#history,
      untracked: paths.filter((path) => this.#listing.get(path) === false),
      // The globs are today's, and a token may have come from a place that they do not cover.
      isRelevant: ({ path, after }) =>
        own.has(path) ||
        (posix.basename(path) !== CONFIG_FILE &&
          (tests.some((test) => test(path)) ||
            (extensions.has(posix.extname(path)) && (after === undefined || isAtOrUnder(path, folder))))),
    };
    return { source, sought, stops: stopsOf(this.#query), hasTags: releases.tags.size > 0 };
  }
}

/** The cut stamps a release's own branch and leaves the tokens of this one, so they are followed to where it forked. */
function stopsOf({ timeline }: ClaimQuery): Stop[] {
  return timeline.line.toReversed().flatMap((release) => {
    const { commit } = release;
    return commit === undefined || commit === WORK_TREE
      ? []
      : { release, commit: timeline.facts.forkOf(commit) ?? commit };
  });
}

/** A pattern has no one spelling, so the texts that it matched serve. */
function spellingsIn(files: ReadonlyMap<string, TokenFile>): Map<string, PlaceholderRule> {
  const spellings = new Map<string, PlaceholderRule>();
  for (const { source, tokens } of files.values()) {
    for (const { start, end, rule } of tokens)
      if (rule !== undefined && (rule.token !== undefined || spellings.size < MOST_SPELLINGS))
        spellings.set(source.text.slice(start, end), rule);
  }
  return spellings;
}
