import { expect, test } from "vitest";
import { changelog, json, repository } from "../helpers.js";

test.each([
  ["1.4", "1.5.0", "1.5"],
  ["1.4.0.Final", "2.0", "2.0.0.Final"],
  ["22.09.0", "23.1", "23.01.0"],
  ["1.4.0.1", "1.4.0.2", "1.4.0.2"],
  ["1300.v0a_1b2c3d4e5f", "1305.v04f5ec1f3743", "1305.v04f5ec1f3743"],
])("after %s, the cut of %s and repin both write %s", (last, typed, spelled) => {
  const project = repository(changelog({ [last]: "Start." }));
  project.git("tag", `acme-${last}`);
  project.commit("Read zip files", { "floors.json": { zip: { since: "next", keyword: "zip" } } });
  const written = (args) => json(project, [...args, "--dry-run"]).changes?.map(({ to }) => to);
  project.write({ "notes.md": "Reads zip files." });
  expect(written(["--apply", "--release", typed, "--notes-file", "notes.md"])).toEqual([spelled]);
  project.git("tag", `acme-${spelled}`);
  expect(written(["repin"])).toEqual([spelled]);
});
