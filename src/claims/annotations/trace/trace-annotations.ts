import { posix } from "node:path";
import { readFileHistory } from "../../../io/git/file-history.js";
import type { Progress } from "../../../io/progress.js";
import type { Annotation, Trace } from "../../../rule/annotations/model.js";
import type { History } from "../../readable-releases.js";
import { isVendored } from "../skipped-files.js";
import { Archive } from "./archive.js";
import { digester, markOf, type Digest, type Questions } from "./digest.js";
import { isDeclared } from "./find-subject.js";
import { Lineage } from "./lineage.js";
import { originsOf } from "./origins.js";
import { Past } from "./past.js";
import { probesOf, type Probe } from "./probe.js";
import type { TaggedLine } from "./read-line.js";
import { ReleaseFiles } from "./release-files.js";
import { traceAnnotation } from "./trace-annotation.js";

export interface TraceQuery
  extends Pick<Questions, "annotationsIn">, TaggedLine, Pick<History, "repository" | "isAncestor"> {
  /** Every annotation of the work tree by its path from the root, since any of them may explain another's rename. */
  readonly byPath: ReadonlyMap<string, readonly Annotation[]>;
  readonly isTraceable: (annotation: Annotation) => boolean;
  /** Whether a file of the work tree went unread, so that nothing is known of its annotations. */
  readonly isUnseen: (path: string) => boolean;
  readonly onProgress: Progress | undefined;
}

/** Traces those of the annotations that can be traced. Later calls read no file again. */
export type Tracer = (annotations: readonly Annotation[]) => Promise<Map<Annotation, Trace | undefined>>;

export async function openTracer(query: TraceQuery): Promise<Tracer> {
  const { repository, line, commits, byPath, isTraceable, annotationsIn } = query;
  const today = new Map<string, Digest>();
  const digestToday = ({ source }: Annotation["at"], path: string): Digest => {
    const known = today.get(path) ?? digest(path, source.text);
    today.set(path, known);
    return known;
  };
  const everyProbe = [...byPath].map(
    ([path, annotations]) => [path, probesOf(path, annotations, ({ at }) => digestToday(at, path))] as const,
  );
  const probes = new Map(
    everyProbe
      .flatMap(([, inFile]) => inFile)
      .filter(({ annotation }) => isTraceable(annotation))
      .map((probe) => [probe.annotation, probe]),
  );
  const digest = digester({ ...questionsOf([...probes.values()]), annotationsIn });
  const history = await readFileHistory(
    repository,
    [...commits.values()].map(({ tree }) => tree),
    (path) => byPath.has(path) || !isVendored(path),
  );
  const files = new ReleaseFiles(history, [...commits.keys()]);
  const archive = new Archive(repository, files, digest);
  const past = new Past(line, files, archive, {
    marks: new Map(
      everyProbe.map(([path, inFile]) => [path, inFile.map(({ annotation }) => markOf(annotation, path))]),
    ),
    isUnseen: query.isUnseen,
  });
  return (annotations) =>
    traceEach(
      query,
      past,
      annotations.flatMap((one) => probes.get(one) ?? []),
    );
}

async function traceEach(query: TraceQuery, past: Past, probes: readonly Probe[]): ReturnType<Tracer> {
  const { archive } = past;
  const lineages = probes.map((probe) => new Lineage(past, probe));
  const found = await archive.run(lineages.map(traceAnnotation), query.onProgress);
  const traces = new Map(probes.map(({ annotation }, index) => [annotation, found[index]]));

  const arrivals = lineages.flatMap((lineage, index) => {
    const { arrival: subject, first } = found[index] ?? {};
    return subject === undefined ? [] : { lineage, subject, first };
  });
  const origins = await originsOf({ ...query, archive }, arrivals);
  for (const [index, { lineage }] of arrivals.entries()) {
    const { annotation } = lineage.probe;
    traces.set(annotation, { ...traces.get(annotation), origin: origins[index] });
  }
  return traces;
}

function questionsOf(probes: readonly Probe[]): Omit<Questions, "annotationsIn"> {
  const subjects = probes.flatMap(({ announced }) => announced ?? []);
  const paths = probes.filter(({ announced }) => announced && isDeclared(announced)).map(({ path }) => path);
  return {
    names: new Set(subjects.filter(isDeclared).flatMap(({ name, scope }) => [name, scope])),
    languages: new Set(paths.map((path) => posix.extname(path))),
    fileNames: new Set(paths.map((path) => posix.basename(path))),
    annotatedNames: new Set(probes.map(({ path }) => posix.basename(path))),
    words: new Set(subjects.filter(({ kind }) => kind !== "declaration").map(({ name }) => name)),
  };
}
