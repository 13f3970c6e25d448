// TypeScript's "Node16" and "commonjs" modes refuse to require a package whose types are ES modules.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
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
    const hasDefault = /^export default /m.test(readFileSync(`dist/${stem}.d.ts`, "utf8"));
    const lines = [
      `Object.defineProperty(exports, "__esModule", { value: true });`,
      `const original = require("${original}");`,
      "Object.assign(exports, original);",
      ...(hasDefault ? ["exports.default = original.default;"] : []),
    ];
    writeFileSync(`${OUT}/${stem}.js`, `${lines.join("\n")}\n`);
  }
}
