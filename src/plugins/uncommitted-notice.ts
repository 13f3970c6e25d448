import { posix } from "node:path";
import { notice } from "../reporters/catalogue/notices.js";
import type { Notice } from "../reporters/notice.js";
import { commandLine, repinCommand, type Command } from "../reporters/command.js";
import type { Report } from "../reporters/report.js";
import type { PackageManager } from "../tools/shared/package-manager.js";

/** Lists the commands that record what a release stamped, where no plugin commits it. */
export function uncommittedNotice(
  report: Report,
  version: string,
  cwd: string | undefined,
  { exec }: PackageManager,
): Notice {
  // The guard lets a pin stay pending through a prerelease, so a plain repin would leave it.
  const parts = version.includes("-") ? (report.packages ?? [{ dir: ".", floors: report.floors }]) : [];
  const named = parts.flatMap(({ dir, floors }): Command | [] => {
    const operands = floors
      .filter(({ since, deprecated, removed }) => [since, deprecated, removed].includes(version))
      .map(({ name }) => name);
    const folder = dir === "." ? cwd : posix.join(cwd ?? ".", dir);
    return operands.length > 0 ? { ...repinCommand(undefined, version), operands, cwd: folder } : [];
  });
  const commands = [...named, { ...repinCommand(), cwd }].map((command) => exec + commandLine(command));
  return notice("stamps-uncommitted", { commands });
}
