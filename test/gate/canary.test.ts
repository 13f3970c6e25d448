import { expect, test } from "vitest";
import { createGate } from "../../src/index.js";

const CANARY = "0.0.0-nightly.7";
const RELEASED = { zip: { since: "1.2.0" }, tar: { since: "4.1.0" } };
const admit = (range, more = {}) =>
  createGate({ engine: "acme", version: CANARY, floors: { ...RELEASED, ...more } }).admit({
    requires: { acme: range },
  });

test.each([
  ["^1.2.0", {}, "unsupported-engine"],
  ["^3.0.0", {}, "unsupported-engine"],
  ["~4.0.0", {}, "unsupported-engine"],
  [">= 1.2.0", {}, "ok"],
  ["*", {}, "ok"],
  ["^4.0.0", {}, "ok"],
  [`=${CANARY}`, {}, "ok"],
  [">= 4.2.0", {}, "requires-newer-engine"],
  [">= next", {}, "requires-newer-engine"],
  [">= next", { rar: { since: "next" } }, "ok"],
  [">= 4.2.0", { rar: { since: "next" } }, "requires-newer-engine"],
  [">= 4.2.0", { rar: { since: "next", backports: ["4.2.0"] } }, "ok"],
  ["^4.0.0", { rar: { since: "1.0.0", removed: "5.0.0" } }, "unsupported-engine"],
  ["^4.0.0", { rar: { since: "1.0.0", removeBy: "5.0.0" } }, "ok"],
])("a canary whose highest pin is 4.1.0, given %s and the rows %j: %s", (range, more, expected) => {
  const admission = admit(range, more);
  expect(admission.ok ? "ok" : admission.code).toBe(expected);
});

test("its refusal says what it counts as, and never to upgrade", () => {
  expect(admit(">= 4.2.0")).toMatchObject({
    message: `This bundle needs acme ">=4.2.0", and this is acme ${CANARY}, a snapshot that counts as 4.1.0. Run it on a release in that range.`,
  });
});
