import { posix } from "node:path";
import type { Notice } from "./notice.js";
import { count, createReport, seenFrom, type Report } from "./report.js";

export interface PackageReport {
  readonly name: string;
  /** From the workspace's root, which is ".". */
  readonly dir: string;
  readonly report: Report;
}

/** One report for a workspace, with every path and fix from its root. `outcome` adds to the summary. */
export function mergeReports(packages: readonly PackageReport[], outcome?: string): Report {
  const collect = <Item extends { readonly file: string }>(
    pick: (report: Report) => readonly Item[],
  ): Item[] =>
    packages.flatMap(({ dir, report }) =>
      pick(seenFrom(report, dir === "." ? undefined : dir)).map((item) => ({
        ...item,
        file: posix.join(dir, item.file),
      })),
    );
  const reports = packages.map(({ report }) => report);
  const findings = collect((report) => report.findings);
  const root = packages.find(({ dir }) => dir === ".")?.report;
  const counted = reports.flatMap(({ annotations }) => annotations ?? []);
  const sum = (key: "total" | "proven"): number => counted.reduce((total, tally) => total + tally[key], 0);
  const total = count(packages.length, "package");
  const verdict =
    findings.length > 0 ? `${count(findings.length, "problem")} in ${total}.` : `All holds in ${total}.`;
  const [first] = packages;

  return {
    ...createReport({
      findings,
      notices: mergeNotices(packages),
      fixAll: reports.find(({ fixAll }) => fixAll)?.fixAll?.command,
      judged: {
        newest: root?.newest ?? null,
        proven: reports.every(({ proven }) => proven),
        floors: reports.flatMap(({ floors }) => floors),
      },
      written: { changes: collect(({ changes }) => changes), diff: collect(({ diff }) => diff) },
      annotations: counted.length > 0 ? { total: sum("total"), proven: sum("proven") } : undefined,
      release: root?.release,
      summary: outcome === undefined ? verdict : `${verdict} ${outcome}`,
      folder: first?.report.folder.slice(0, first.dir === "." ? undefined : -first.dir.length - 1) ?? "",
    }),
    notes:
      packages
        .flatMap(({ name, report }) => (report.notes ? `# ${name}\n\n${report.notes}` : []))
        .join("\n\n") || undefined,
    packages: packages.map(
      ({ name, dir, report: { ok, newest, proven, floors, release, summary, sources } }) => ({
        name,
        dir,
        ok,
        newest,
        proven,
        floors,
        release,
        summary,
        sources,
      }),
    ),
  };
}

/** A notice that several packages share, such as that of a shallow clone, is given once. */
function mergeNotices(packages: readonly PackageReport[]): Notice[] {
  const shared = new Map<string, { notice: Notice; names: string[] }>();
  const placed: Notice[] = [];
  for (const { name, dir, report } of packages) {
    for (const notice of report.noticeDetails) {
      const { file, text } = notice;
      if (file === undefined) shared.set(text, { notice, names: [...(shared.get(text)?.names ?? []), name] });
      else {
        const path = posix.join(dir, file);
        const fromRoot = text.startsWith(`${file}:`) ? path + text.slice(file.length) : text;
        placed.push({ ...notice, file: path, text: `${name}: ${fromRoot}` });
      }
    }
  }
  const general = [...shared.values()].map(({ notice, names }) =>
    names.length > 1 && names.length === packages.length
      ? notice
      : { ...notice, text: `${names.join(", ")}: ${notice.text}` },
  );
  return [...general, ...placed];
}
