import { expect, test } from "vitest";
import { moveRequirement } from "../../../src/rule/requirements/move-requirement.js";

test.each([
  [">= next", "1.5.0", ">= 1.5.0"],
  [">= 1.5.0", "next", ">= next"],
  ["1.5", "1.6.0-rc.1", "1.6.0-rc.1"],
  [">=1.5.0-rc.1", "1.5.0", ">=1.5.0"],
  ["~1.5.0", "1.4.1", "~1.4.1"],
  [">=1.5.0 <2.0.0", "1.10.0", ">=1.10.0 <2.0.0"],
  [">=10.15 <20.0.0", "10.16.0", ">=10.16.0 <20.0.0"],
  ["> 1.4.0", "1.5.0", ">= 1.5.0"],
  ["1.x || >=3", "1.5.0", ">=1.5.0 1.x || >=3"],
  ["1.x || >=3", "next", ">= next"],
  ["^1.5.0", "next", undefined],
  [">=1.5.0 <2.0.0", "2.0.0", undefined],
  ["soon", "1.5.0", undefined],
])("the requirement %j, moved to %s, is %j", (text, floor, moved) => {
  expect(moveRequirement(text, floor)).toBe(moved);
});
