import { compareRanks } from "../../versions/parts.js";
import { InputError } from "../input-error.js";
import { runGit } from "./run.js";

const OLDEST_GIT = [2, 30];

/** An older git lacks options that are used here. One that does not run at all is reported where it is needed. */
export async function refuseOldGit(folder: string): Promise<void> {
  const [found] = /\d+(?:\.\d+)+/.exec(await runGit(folder, ["version"]).catch(() => "")) ?? [];
  if (found !== undefined && compareRanks(found.split(".").map(Number), OLDEST_GIT) < 0)
    throw new InputError(
      `git ${OLDEST_GIT.join(".")} or later is needed, and the one on the PATH is ${found}.`,
    );
}
