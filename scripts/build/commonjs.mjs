// TypeScript's "Node16" and "commonjs" modes refuse to require a package whose types are ES modules.
import { cpSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { build } from "rolldown";
import { ENTRIES, filesReachedFrom } from "./entries.mjs";

const OUT = "dist/cjs";

export async function buildCommonJs() {
  const runtime = ENTRIES.filter(({ isRuntime }) => isRuntime);
  await build({
    input: Object.fromEntries(runtime.map(({ stem }) => [stem, `./dist/${stem}.js`])),
    platform: "node",
    external: /^[@a-z](?!:)/i,
    output: { dir: OUT, format: "cjs", preserveModules: true, preserveModulesRoot: "dist" },
  });
  for (const file of filesReachedFrom(ENTRIES, "dist", ".d.ts")) cpSync(`dist/${file}`, `${OUT}/${file}`);
  writeFileSync(`${OUT}/package.json`, `{ "type": "commonjs", "sideEffects": false }\n`);

  // The other entries depend on packages that are ES modules only, so they have no CommonJS copy.
  for (const { stem } of ENTRIES.filter(({ isRuntime }) => !isRuntime)) {
    const original = posix.relative(posix.dirname(`${OUT}/${stem}`), `dist/${stem}.js`);
    writeFileSync(
      `${OUT}/${stem}.js`,
      `Object.assign(exports, require("${original}"));\nexports.__esModule = true;\n`,
    );
  }
}
