import { expect, test } from "vitest";
import { findPromises } from "../../../src/claims/deadlines/find-promises.js";
import { nameMatcher } from "../../../src/claims/deadlines/own-name.js";
import { isShippedSource } from "../../../src/claims/deadlines/shipped-source.js";

const find = (text) => findPromises("a.py", text, nameMatcher(["acme-core"]));
const versionsIn = (text) => find(text).map(({ start, end }) => text.slice(start, end));

const PROMISES = [
  ["/** @deprecated since 1.5.0, will be removed in 2.0.0 */", "2.0.0"],
  ["// To be removed in Acme v2.", "v2"],
  ["# zip() is going to be dropped with version 2", "2"],
  ["// Scheduled for removal in the next major release (2.0).", "2.0"],
  ["// It will go away in the 2.0 release", "2.0"],
  ["// Will be removed from the public API in acme-core:2.0.", "2.0"],
  ["// Will be deprecated in 1.9 and removed in 2.0.", "2.0"],
  ["// It was deprecated in 1.9 and will be removed in 2.x", "2.x"],
  ["// In Acme 2.0, this will be removed from the interface.", "2.0"],
  ["// We will remove this option in 2.0.", "2.0"],
  ["// Will be removed in 2.0, use tar if you can.", "2.0"],
  ["# `empty?` will be removed in 2.0", "2.0"],
  ["// TODO(ann): remove the fallback in v2", "v2"],
  ["# TODO(2.0): Remove this branch.", "2.0"],
  ["x = 1; // FIXME, v2 drop the default", "v2"],
  ["wait = get  # XXX old name (remove 2.0)", "2.0"],
  ["# Remove in Acme 2", "2"],
  ['Option(removed_in_version="2.0.0")', "2.0.0"],
  ["zip:\n  deprecation:\n    removal_version: 2.0.0", "2.0.0"],
  [".. deprecated-removed:: 1.5 2.0", "2.0"],
  [
    'if old:\n    warn(\n        "zip is deprecated and will be "\n        f"removed in"\n        " 2.0.")',
    "2.0",
  ],
  ["warn('zip will be removed ' +\n  'in 2.0')", "2.0"],
  ["/**\n * @deprecated It will be\n *   removed in\n *   2.0.\n */", "2.0"],
  ["  # It will be removed\n  # in 2.0.", "2.0"],
  ['"""\n.. deprecated:: 1.5\n    It will be removed in\n    Acme 2.0.\n"""', "2.0"],
];

test.each(PROMISES)("a promise: %j", (text, version) => {
  for (const end of ["\n", "\r\n", "\r"]) expect(versionsIn(text.replaceAll("\n", end))).toEqual([version]);
});

test.each([
  "// It was removed in 2.0.",
  "// Removed in 2.0",
  "// It will not be removed in 2.0.",
  "// It was supposed to be removed in 2.0.",
  "// It may be removed in 2.0.",
  "// It will probably be removed in 2.0.",
  "// It will be removed in 2.0 or later.",
  "// It will be removed in 2.0+.",
  "// To be removed in 2.0 at the earliest.",
  "// To be removed in 2.0, if nobody objects.",
  "// Once tar is stable, it will be removed in 2.0.",
  "// TODO: do not remove this in 2.0",
  "# Remove in Acme 2?",
  "// It will be removed in Python 2.0.",
  "// It will be removed from Node in 2.0.",
  "// It will be removed in version 2.0 of Django.",
  "// Deprecated in Python 3.10 and will be removed in 3.12.",
  "// The file will be deleted in 1.5 seconds.",
  "// The row will be removed in 2 steps.",
  "// TODO: drop support for 2.7",
  "// TODO: remove the method added in 1.2",
  "// TODO: remove this once we need 2.0",
  "// TODO ABC-12 remove the digest",
  "// The warning for features that will be removed in 2.0.",
  "// It will be removed.\n// In 2.0 nothing changes.",
  "// It will be removed\nin 2.0",
  "list.remove(2.5); store.clear()  # remove entries at 2.2.2",
  "zip:\n  tombstone:\n    removal_version: 2.0.0",
  'removed_in_version="2.0.0",\nremoved_from_collection="other.tools"',
  '"""\n.. versionchanged:: 1.5\n    It will be removed in 2.0.\n"""',
  '"""\n.. deprecated:: 1.5\n    *x* will be removed in 2.0.\n\n.. versionchanged:: 2.0\n    *x* is gone.\n"""',
])("no promise: %j", (text) => expect(versionsIn(text)).toEqual([]));

test("a promise is known again however it is wrapped, and not with other words", () => {
  const [one, wrapped, other] = [
    "// zip will be removed in 2.0",
    "# Zip will be\n# removed in 2.0.",
    "// tar will be removed in 2.0",
  ].map((text) => find(text)[0]?.key);
  expect(wrapped).toBe(one);
  expect(other).not.toBe(one);
});

test.each([
  ["// It will be removed in 2.0", false],
  ["// It will be removed in 2.0 release-floors-ignore", true],
  ["// release-floors-ignore\n\n// It will be removed in 2.0", false],
  ["/* release-floors-ignore */\n// It will be\n// removed in\n// 2.0", true],
  ["// release-floors-ignore-file\n\n// It will be removed in 2.0", true],
])("%j is ignored: %s", (text, isIgnored) => expect(find(text)).toMatchObject([{ isIgnored }]));

test.each([
  ["ramsey/uuid", "ramsey/uuid", "own"],
  ["video.js", "Video.js", "own"],
  ["@acme/zip", "zip", "own"],
  ["@angular/forms", "Angular", "short"],
  ["commons-lang3", "Lang", "short"],
  ["django-rest-framework", "DRF", "short"],
  ["django-rest-framework", "Django", "other"],
  ["rspec-rails", "Rails", "other"],
  ["python-dotenv", "Python", "other"],
])("in %s, the name %s is %s", (project, name, match) => expect(nameMatcher([project])(name)).toBe(match));

test("only shipped source is read", () => {
  const shipped = ["lib/a.rb", "meta/runtime.yml", "src/main/java/org/example/docs/A.java"];
  const others = ["README.md", "docs/conf.py", "examples/a.js", ".github/a.sh", "pom.xml", "config.yml"];
  expect([...shipped, ...others].filter(isShippedSource)).toEqual(shipped);
});
