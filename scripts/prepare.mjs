// Builds a checkout, after installing the build's tools if they are missing. They are when npm installs a git URL
// globally, as pre-commit has it do, and in the GitHub action.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/rolldown")) {
  // The flags undo what a global or production install passes down through the environment.
  const here = "--global=false --location=project --prefix=. --include=dev --include=optional";
  execSync(`npm ci ${here} --ignore-scripts --no-audit --no-fund --loglevel=error`, {
    stdio: ["ignore", 2, 2],
  });
}
await import("./build.mjs");
