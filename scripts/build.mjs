import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buildBin } from "./build/bin.mjs";
import { buildCommonJs } from "./build/commonjs.mjs";
import { copyGrammars } from "./build/grammars.mjs";
import { buildLibrary } from "./build/library.mjs";
import { buildRuntimePackage } from "./build/runtime-package.mjs";

const typescript = createRequire(import.meta.url).resolve("typescript/package.json");
const tsc = join(dirname(typescript), JSON.parse(readFileSync(typescript, "utf8")).bin.tsc);

rmSync("dist", { recursive: true, force: true });
try {
  execFileSync(process.execPath, [tsc], { stdio: "inherit" });
} catch {
  process.exit(1);
}
copyGrammars();
await Promise.all([buildBin(), buildCommonJs()]);
await buildLibrary();
buildRuntimePackage();
