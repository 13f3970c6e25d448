import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { findTable, type Table } from "../../../claims/floors/read-table.js";
import { InputError } from "../../../io/input-error.js";
import { isAtOrUnder, pathFrom, type Location } from "../../../io/read/location.js";
import type { ProjectReleases } from "../../../releases/project-releases.js";
import { readReleases } from "../../../releases/read-releases.js";
import { foldersUp } from "../../../releases/version-files/find-file.js";
import { isManifest } from "../../../releases/version-files/manifests.js";
import { commandLine } from "../../../reporters/command.js";
import { openSite } from "./packages.js";

/** Refuses another package's table, whose true pins this package's tags would show as false. */
export async function refuseForeignTable(
  location: Location,
  { source }: Table,
  releases: ProjectReleases,
): Promise<void> {
  const { cwd, root } = location;
  const folder = foldersUp({ cwd: dirname(source.path), root }).find(
    (above) => above === cwd || readdirSync(above).some(isManifest),
  );
  if (folder === undefined || folder === cwd) return;
  const owner = await openSite(folder);
  const itsTable = resolve(folder, findTable(owner.location, owner.config) ?? ".");
  if (!existsSync(itsTable) || realpathSync.native(itsTable) !== source.path) return;

  const [ours, theirs] = [releases, await readReleases(owner.location, owner.config)].map(
    ({ tags, versions }) => tags.get(versions.ascending(tags.keys()).at(-1) ?? "")?.name,
  );
  const [here, there] = [pathFrom(root, cwd), pathFrom(root, folder)];
  // A folder above or below that has no releases of its own is a part of this project.
  const isPart = theirs === undefined && (isAtOrUnder(here, there) || isAtOrUnder(there, here));
  if (isPart || (ours !== undefined && ours === theirs)) return;
  const validate = commandLine({
    program: "release-floors",
    subcommand: "validate",
    options: ["--table", source.file],
  });
  throw new InputError(
    `this is the table of the package in ${there || "the repository's top folder"}, which has its own releases, so its pins are not this package's to check or write. Remove "table" here. To check bundles against it, run: ${validate}`,
    source.file,
  );
}
