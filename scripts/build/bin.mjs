// Joins the command line into a few CommonJS files. Loading a hundred modules one by one took a
// third of a guard's run. The library entry points stay as tsc wrote them, and import their dependencies.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";

/** Needed by every run. The rest stay outside, and load only when a run needs them. */
const ALWAYS_LOADED = /^(?:commander|js-tokens|jsonc-parser|oxc-parser|picocolors|semver|simple-git)(?:\/|$)/;
const OUT = "dist/bin";

/** oxc-parser's native half is found from its installed folder. The two halves must match, so its version is exact. */
const nativeParserInPlace = {
  name: "native-parser-in-place",
  transform: (code, id) =>
    id.includes("oxc-parser")
      ? code.replaceAll("import.meta.url", 'createRequire(import.meta.url).resolve("oxc-parser")')
      : undefined,
};

export async function buildBin() {
  const { output } = await build({
    input: { "release-floors": "./dist/cli/main.js" },
    platform: "node",
    external: (id, importer) =>
      importer?.includes("node_modules")
        ? id === "supports-color"
        : /^[@a-z][^:]*$/.test(id) && !ALWAYS_LOADED.test(id),
    plugins: [nativeParserInPlace],
    resolve: { mainFields: ["module", "main"] },
    output: {
      dir: OUT,
      format: "cjs",
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name].cjs",
      minify: true,
    },
  });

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
