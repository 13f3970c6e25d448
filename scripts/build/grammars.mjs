// The grammars' packages take 70 MB and have install scripts, so users get only their WebAssembly and their licences.
import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { manifest } from "./entries.mjs";

const OUT = "dist/grammars";

export function copyGrammars() {
  const { resolve } = createRequire(import.meta.url);
  for (const name of Object.keys(manifest.devDependencies)) {
    const language = /^tree-sitter-(.+)/.exec(name)?.[1];
    if (language === undefined) continue;
    const folder = dirname(resolve(`${name}/package.json`));
    cpSync(join(folder, `${name}.wasm`), join(OUT, `${language}.wasm`));
    cpSync(join(folder, "LICENSE"), join(OUT, `${language}.LICENSE.txt`));
  }
}
