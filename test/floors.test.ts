import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../scripts/lib/scratch.mjs";
import { assertFloors } from "../src/tooling.js";

test("this repository's floors are true", async () => {
  await expect(assertFloors({ cwd: PACKAGE_ROOT })).resolves.toBeUndefined();
});
