import type { Edit } from "../../../io/write/edit.js";
import type { FileWrite } from "../../../io/write/write-files.js";
import type { OpenProject } from "../load/open-project.js";
import { eachPackage } from "../load/packages.js";
import { writePlan, type Outcome, type WriteOptions } from "./write-plan.js";

/** Writes one list of edits for each package: all of them or none. */
export async function writePackages(
  packages: readonly OpenProject[],
  edits: readonly (readonly Edit[])[],
  { dryRun }: WriteOptions,
): Promise<{ outcomes: Outcome[]; writes: readonly FileWrite[] }> {
  const [first] = packages;
  const tablePaths = packages.flatMap(({ table }) => table?.source.path ?? []);
  const onProgress = first?.options.onProgress;
  const isAlone = packages.length === 1;
  const outcomes = await eachPackage(packages, ({ location }, at) =>
    writePlan(location, edits[at] ?? [], { dryRun: dryRun || !isAlone, tablePaths, onProgress }),
  );
  const whole =
    isAlone || first === undefined
      ? outcomes[0]
      : await writePlan(first.location, edits.flat(), { dryRun, tablePaths, onProgress });
  return { outcomes, writes: whole?.writes ?? [] };
}
