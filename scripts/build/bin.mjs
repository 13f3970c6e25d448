// Joins the command line into a few CommonJS chunks, which src/bin loads. Loading a hundred modules one by one took a
// third of a guard's run.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { manifest } from "./entries.mjs";

/** These load presets, templates or WebAssembly from their own folders, so they cannot be bundled. */
const LEFT_OUT = /^(?:@?conventional-changelog|web-tree-sitter)/;
const OUT = "dist/bin";

/** oxc-parser's native half is found from its installed folder. The two halves must match, so its version is exact. */
const nativeParserInPlace = {
  name: "native-parser-in-place",
  transform: (code, id) =>
    id.includes("oxc-parser")
      ? code.replaceAll("import.meta.url", 'createRequire(import.meta.url).resolve("oxc-parser")')
      : undefined,
};

/** simple-git's logger looks for an optional package at every start, only to colour its debug lines. */
const noDebugColours = {
  name: "no-debug-colours",
  transform: (code, id) =>
    /node_modules[\\/]debug[\\/]/.test(id)
      ? code.replace("require('supports-color')", "undefined")
      : undefined,
};

export async function buildBin() {
  const { output } = await build({
    input: { main: "./dist/cli/main.js" },
    platform: "node",
    external: LEFT_OUT,
    plugins: [nativeParserInPlace, noDebugColours],
    resolve: { mainFields: ["module", "main"] },
    output: {
      dir: OUT,
      format: "cjs",
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name].cjs",
      minify: true,
    },
  });

  chmodSync(manifest.bin[manifest.name], 0o755);

  const folders = output
    .flatMap((chunk) => chunk.moduleIds ?? [])
    .flatMap((id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);
  const notices = [...new Set(folders)]
    .sort((left, right) => left.localeCompare(right))
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}\n`;
    });
  writeFileSync(join(OUT, "THIRD-PARTY-LICENSES.txt"), notices.join("\n----\n\n"));
}
