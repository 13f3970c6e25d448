import { expect, test } from "vitest";
import { runAction } from "../docs/run-action.js";
import { changelog, IS_WINDOWS, repository } from "../helpers.js";
import { OUTSIDE, sourceCopy } from "./sources.js";

test.skipIf(IS_WINDOWS)(
  "the action builds itself, and leaves a project with no package.json as it was",
  () => {
    const project = repository({
      "floors.json": { zip: { since: "9.0.0", keyword: "zip" } },
      ...changelog({ "1.0.0": "First." }),
    });
    const ambient = { ...OUTSIDE, GITHUB_ACTION_PATH: sourceCopy().dir, NODE_ENV: "production" };
    expect(runAction(project, {}, ambient)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("::error file=floors.json,line=3,title=not-next-minor::"),
    });
    expect(project.git("status", "--porcelain", "--ignored")).toBe("");
  },
);
