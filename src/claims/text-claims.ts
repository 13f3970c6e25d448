import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../io/input-error.js";
import type { Mirror } from "../rule/mirrors/model.js";
import type { ClaimQuery } from "./claim-query.js";
import { findMirrors } from "./mirrors/find-mirrors.js";
import { scanFiles, type Scan, type VisitFile } from "./scan-files.js";
import { wantedFiles } from "./wanted-files.js";

interface TextClaims {
  readonly scan: Scan;
  readonly mirrors: readonly Mirror[];
}

/** Mirrors and placeholders are found together, so that each file is read once. `visit` shares that read. */
export async function readTextClaims(query: ClaimQuery, visit?: VisitFile): Promise<TextClaims> {
  const { location, config, table, cutting, onProgress, scope } = query;
  const listing = await query.listing();
  const listed = (table?.floors ?? []).flatMap(({ mirrors }) => mirrors);
  const wanted = wantedFiles(location, config, listing, listed);
  const scan = scanFiles(location, listing, wanted, { onProgress, visit, staged: scope?.staged });
  const [hidden] = scan.hidden;
  if (hidden !== undefined && cutting !== undefined) {
    throw new InputError(
      `a sparse checkout hides this file, so the cut cannot stamp what it may contain. Nothing was written. Run "git sparse-checkout disable" first.`,
      hidden,
    );
  }
  return { scan, mirrors: mirrorsIn(scan, query) };
}

function mirrorsIn({ files }: Scan, { location, table, releases, cutting }: ClaimQuery): Mirror[] {
  const floors = new Map(table?.floors.map((floor) => [floor.name, floor]));
  const { versions, tags, notes } = releases;
  const isRelease = (version: string): boolean =>
    tags.has(version) || notes.has(version) || version === cutting;
  const realPaths = new Map(
    table?.floors
      .flatMap(({ mirrors }) => mirrors)
      .map((file) => [file, realPath(resolve(location.cwd, file))]),
  );
  return [...files.values()]
    .filter(({ hasMarker }) => hasMarker)
    .flatMap(({ source }) =>
      findMirrors(source, { floors, versions, isRelease }).map((mirror) => ({
        ...mirror,
        listedAs:
          floors.get(mirror.floor)?.mirrors.filter((file) => realPaths.get(file) === source.path) ?? [],
      })),
    );
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}
