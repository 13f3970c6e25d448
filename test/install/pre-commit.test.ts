import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { changelog, repository } from "../helpers.js";
import { isInstalled, OUTSIDE, sourceRepository } from "./sources.js";

const added = (name, version) =>
  `def ${name}():\n    """Does it.\n\n    .. versionadded:: ${version}\n    """\n`;

test.skipIf(!isInstalled("pre-commit"))(
  "the hooks stop a wrong pin and a wrong note, with no package.json (needs pre-commit)",
  () => {
    const config = parse(
      /## pre-commit\n[^]*?```yaml\n([^]*?)```/.exec(
        readFileSync(`${PACKAGE_ROOT}docs/ci.md`, "utf8"),
      )?.[1] ?? "",
    );
    const { url, commit } = sourceRepository();
    Object.assign(config.repos[0], { repo: url, rev: commit });
    const project = repository({
      ".pre-commit-config.yaml": config,
      "floors.json": {},
      ...changelog({ "1.0.0": "First." }),
      "api.py": added("open", "1.0"),
    });
    project.git("tag", "v1.0.0");
    const env = { ...OUTSIDE, PRE_COMMIT_HOME: project.path("../pre-commit") };
    expect(project.run("pre-commit", ["install", "--install-hooks"], env)).toMatchObject({ status: 0 });

    function commitWith(since, note) {
      project
        .write({ "floors.json": { zip: { since, keyword: "zip" } }, "zip.py": added("unzip", note) })
        .git("add", "--all");
      return project.run("git", ["commit", "--message", "feat: zip"], env);
    }
    expect(commitWith("9.0.0", "1.1")).toMatchObject({
      status: 1,
      output: expect.stringContaining("floors.json:3  not-next-minor"),
    });
    expect(commitWith("next", "1.0.0")).toMatchObject({
      status: 1,
      output: expect.stringContaining("zip.py:4  not-in-release"),
    });
    expect(commitWith("next", "1.1")).toMatchObject({ status: 0 });
  },
);
