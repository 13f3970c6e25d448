import { commitFiles, headMessage } from "../../io/git/commits.js";
import { GitError } from "../../io/git/run.js";
import { InputError } from "../../io/input-error.js";
import { locateProject, rootPath } from "../../io/read/location.js";
import type { Report } from "../../reporters/report.js";

const MESSAGE = "chore: stamp the release's pins";
const SKIP_CI = "[skip ci]";

/** Commits the files that a cut rewrote, for release tools that commit the bump before the cut can run. */
export async function commitStamps(cwd: string | undefined, report: Report): Promise<Report> {
  if (!report.ok || report.changes.length === 0) return report;
  const location = locateProject(cwd);
  const paths = new Set(report.changes.map(({ file }) => rootPath(location, file)));
  try {
    // CI reads only the last commit's message, which was the bump's until now.
    const skipsCi = (await headMessage(location.root)).includes(SKIP_CI);
    await commitFiles(location.root, [...paths], skipsCi ? `${MESSAGE}\n\n${SKIP_CI}` : MESSAGE);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new InputError(
      `The pins are stamped, but git did not commit them: ${error.message}\nCommit them before you tag.`,
    );
  }
  return { ...report, summary: `${report.summary} The stamps are committed.` };
}
