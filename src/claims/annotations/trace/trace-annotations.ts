import { groupBy } from "../../../collections/group-by.js";
import type { History } from "../../../history/history.js";
import { excerpt } from "../../../io/syntax/source.js";
import { Outline } from "../../../outline/outline.js";
import { mayBeConvention } from "../../../rule/annotations/convention.js";
import { judgeAnnotation } from "../../../rule/annotations/judge-annotation.js";
import type { Annotation, AnnotationSettings, Annotations } from "../../../rule/annotations/model.js";
import { ReleaseIndex } from "../../../rule/annotations/release-index.js";
import type { ClaimQuery } from "../../claim-query.js";
import type { Dialect } from "../dialect.js";
import { parseAnnotations } from "../parse/parse-annotations.js";
import type { Parsers } from "../parsers.js";
import { LARGEST_FILE } from "../skipped-files.js";
import type { FoundAnnotation } from "../to-annotations.js";
import type { TokenTracer } from "../tokens/trace-tokens.js";
import { presenceOf, readPasts } from "./file-past.js";
import { MarkReader } from "./marks.js";
import { announcedBy, probesOf, type Probe } from "./probe.js";
import { traceNumbers } from "./trace-numbers.js";

/** All the annotations of some files, by their paths from the root. */
export type FoundFiles = ReadonlyMap<string, readonly FoundAnnotation[]>;

export interface Tracing {
  readonly query: ClaimQuery;
  readonly dialect: Dialect;
  readonly tokens: TokenTracer | undefined;
  readonly settings: AnnotationSettings;
  /** For the files that the line reader misreads. */
  readonly parsers?: Parsers;
  /** Reads the files that were not asked about too. */
  everything(this: void): Promise<FoundFiles>;
}

/** Adds to the annotations that were asked about what the releases show of them. */
export async function traceAnnotations(
  tracing: Tracing,
  files: FoundFiles,
  asked: readonly Annotation[],
): Promise<Pick<Annotations, "all" | "others">> {
  const { query, dialect, settings } = tracing;
  const { history, timeline, releases, scope } = query;
  if (history === undefined || timeline.readable.length === 0 || asked.length === 0)
    return { all: asked.filter(({ misspelt }) => misspelt === undefined || timeline.all.length === 0) };
  const reader = new MarkReader(dialect, tracing.parsers);
  const probes = probesIn(files);
  const among = (
    all: ReadonlyMap<Annotation, Probe>,
    some: readonly Annotation[],
    kind: string,
  ): Map<Annotation, Probe> =>
    new Map(
      some.flatMap((one) =>
        one.value.kind === kind && !one.isForeign && !one.misspelt ? [[one, all.get(one)!] as const] : [],
      ),
    );
  const [numbers, tokens, shippedMisses] = await Promise.all([
    traceNumbers(
      history,
      reader,
      releases.tags.size > 0 ? among(probes, asked, "version") : new Map(),
      settings.baseline,
    ),
    traceTokens(tracing, history, reader, files, among(probes, asked, "token")),
    shippedNearMisses(history, files, asked),
  ]);
  const all = asked.flatMap((one) =>
    shippedMisses.has(one) ? [] : (numbers.get(one) ?? tokens.get(one) ?? one),
  );

  // Asking about fewer annotations must not change a verdict.
  const isNarrowed = Boolean(scope?.paths?.length) || scope?.lines !== undefined;
  const doubtful = isNarrowed
    ? all.filter((one) => mayBeConvention(judgeAnnotation(one, settings, timeline)))
    : [];
  if (doubtful.length === 0) return { all };
  const values = new Set(doubtful.map(({ value }) => value.key));
  const placeOf = ({ at }: Annotation): string => `${at.start} ${at.source.path}`;
  const known = new Set(asked.map(placeOf));
  const whole = await tracing.everything();
  const others = [...whole.values()]
    .flat()
    .filter((one) => values.has(one.value.key) && !one.isIgnored && !known.has(placeOf(one)));
  return {
    all,
    others: [
      ...(await traceNumbers(history, reader, among(probesIn(whole), others, "version"), undefined)).values(),
    ],
  };
}

function probesIn(files: FoundFiles): Map<Annotation, Probe> {
  return new Map(
    [...files].flatMap(([path, inFile]) =>
      probesOf(path, inFile).map((probe, at) => [inFile[at]!, probe] as const),
    ),
  );
}

/** A token is followed through rewordings. Its subject is looked for only in the release before it. */
async function traceTokens(
  { tokens: tracer, dialect }: Tracing,
  history: History,
  reader: MarkReader,
  files: FoundFiles,
  probes: ReadonlyMap<Annotation, Probe>,
): Promise<Map<Annotation, Annotation>> {
  if (tracer === undefined || probes.size === 0) return new Map();
  const tokenFiles = new Map(
    [...new Set([...probes.values()].map(({ path }) => path))].map((path) => {
      const inFile = (files.get(path) ?? []).filter(({ value }) => value.kind === "token");
      const tokens = inFile.map(({ at: { start, end }, rule }) => ({ start, end, rule }));
      return [path, { source: inFile[0]!.at.source, tokens }];
    }),
  );
  const findStyled = (path: string, text: string): ReturnType<typeof parseAnnotations> =>
    parseAnnotations(new Outline(path, text), dialect, { wanted: ({ value }) => value.kind === "token" });
  const hasStyled = [...tokenFiles.values()].some(({ tokens }) =>
    tokens.some(({ rule }) => rule === undefined),
  );
  const presences = await tracer.date(tokenFiles, hasStyled ? findStyled : undefined);

  const index = ReleaseIndex.of(history.timeline);
  const dated = [...probes].flatMap(([annotation, probe]) => {
    const presence = presences.get(`${annotation.at.start} ${probe.path}`);
    const subject = probe.datesSubject ? announcedBy(probe) : undefined;
    return presence
      ? { annotation, probe, presence, subject, before: subject && index.date(presence).lacking }
      : [];
  });
  const withSubject = dated.filter(({ before }) => before?.commit !== undefined);
  const wanted = new Set(withSubject.map(({ before }) => before));
  const byPath = groupBy(withSubject.map(({ probe, before }) => [probe.path, before!]));
  const pasts = await readPasts(
    history,
    reader,
    withSubject.map(({ probe }) => probe),
    index.line.filter((release) => wanted.has(release)),
    (path) => byPath.get(path) ?? [],
  );
  return new Map(
    dated.map(({ annotation, probe, presence, subject }): [Annotation, Annotation] => {
      const past = pasts.get(probe.path);
      const announced = subject && past && { subject, presence: presenceOf(past, subject) };
      const trace = {
        annotation: presence,
        unchanged: presence,
        subject: announced?.presence,
        announced,
        valueIn: () => undefined,
        clues: {},
      };
      return [annotation, { ...annotation, trace }];
    }),
  );
}

/** A near miss is a finding only while it is new, so these are no annotations. */
async function shippedNearMisses(
  history: History,
  files: FoundFiles,
  asked: readonly Annotation[],
): Promise<Set<Annotation>> {
  const wanted = new Set(asked.filter(({ misspelt }) => misspelt !== undefined));
  const last = ReleaseIndex.of(history.timeline).timeline.line.findLast(({ commit }) => commit !== undefined);
  const misses = [...files].flatMap(([path, inFile]) =>
    inFile.flatMap((one) => (wanted.has(one) ? { path, one } : [])),
  );
  if (last === undefined || misses.length === 0) return new Set();
  const reader = { maxBytes: LARGEST_FILE, read: (bytes: Buffer) => ({ text: bytes.toString() }) };
  const survey = await history.survey([...new Set(misses.map(({ path }) => path))], reader, [last]);
  return new Set(
    misses.flatMap(({ path, one }) => {
      const seen = survey(path)(last);
      return typeof seen === "object" && seen.text.includes(excerpt(one.at).trim()) ? one : [];
    }),
  );
}
