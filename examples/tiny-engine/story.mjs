// A tiny engine is released, gains aliases behind a pending floor, is released again, and then takes uploads.
// Run it with: node examples/tiny-engine/story.mjs
import { cpSync } from "node:fs";
import { Scratch } from "../../scripts/lib/scratch.mjs";

const acme = Scratch.create("acme").link("@release-it/conventional-changelog", "ai", "yaml", "zod").init();
const copy = (from, to = from) => cpSync(new URL(from, import.meta.url), acme.path(to), { recursive: true });
const tell = (title, { status, output }) => console.log(`\n━━ ${title}\n${output.trim()}\n(exit ${status})`);
const run = (script, bot) => acme.run(process.execPath, [script, bot]);
const release = () => acme.tool("release-it", ["--ci"]);

function runBotOn(tag) {
  acme.git("worktree", "add", "--detach", `../${tag}`, tag);
  return run(`../${tag}/engine.js`, "bots/inspect");
}

try {
  copy("host.js");
  copy(".release-it.json");
  copy("engine-before-aliases.js", "engine.js");
  acme.write({ "floors.js": "export const floors = {};\n" });
  const manifest = { name: "acme", version: "1.0.0", private: true, type: "module" };
  acme.commit("chore: start", { "package.json": manifest, "proof.txt": "the proof\n" }).git("tag", "v1.0.0");
  acme.commit("feat: run bots").addRemote();
  tell("The engine is released", release());

  for (const file of ["engine.js", "floors.js", "release-floors.json", "bots"]) copy(file);
  tell("It gains aliases, and a bot uses one without asking for it", acme.cli());
  tell("The bot gets the pending floor", acme.cli(["validate", "--fix"]));
  acme.commit("feat: accept tool-name aliases");
  tell("The next release stamps the table and the bot", release());

  tell("The old build refuses the bot", runBotOn("v1.1.0"));
  tell("The new build runs it", runBotOn("v1.2.0"));

  copy("upload.js");
  copy("uploads");
  tell("An upload for the CLI backend needs no floor", run("upload.js", "uploads/review"));
  tell("One that can fall back to the SDK is refused", run("upload.js", "uploads/triage"));
  tell("Its author adds the floor", acme.cli(["validate", "uploads/triage", "--fix"]));
  tell("The server accepts it", run("upload.js", "uploads/triage"));
  tell("Its CLI is down, so it takes the fallback route", run("engine.js", "uploads/triage"));
} finally {
  acme.remove();
}
