// A second package, of the gate and the aliases alone, for an engine's production dependencies.
import { cpSync, writeFileSync } from "node:fs";
import { ENTRIES, filesReachedFrom, manifest } from "./entries.mjs";

const OUT = "dist/runtime";
const NAME = `${manifest.name}-runtime`;

const README = `# ${NAME}

The runtime gate and the tool-name aliases of ${manifest.name}, without its command line. See [the gate](docs/gate.md) and
[the aliases](docs/tool-aliases.md).

\`\`\`js
import { createGate } from "${NAME}";
import { createToolResolver } from "${NAME}/tool-aliases";
import { withToolAliases } from "${NAME}/tool-aliases/ai-sdk";
\`\`\`
`;

const pick = (record, keys) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => keys.includes(key)));

export function buildRuntimePackage() {
  const entries = ENTRIES.filter(({ isRuntime }) => isRuntime);
  const code = ["dist", "dist/cjs"].flatMap((folder) =>
    [".js", ".d.ts"].flatMap((extension) =>
      filesReachedFrom(entries, folder, extension).map((file) => `${folder}/${file}`),
    ),
  );
  for (const file of [...code, "dist/cjs/package.json", "LICENSE", "docs/gate.md", "docs/tool-aliases.md"])
    cpSync(file, `${OUT}/${file}`);

  const subpaths = entries.map(({ subpath }) => subpath);
  const own = {
    name: NAME,
    description: "The runtime gate and the tool-name aliases of release-floors.",
    ...pick(manifest, ["version", "license", "type", "main", "types", "engines"]),
    sideEffects: false,
    typesVersions: {
      "*": pick(
        manifest.typesVersions["*"],
        subpaths.map((subpath) => subpath.slice(2)),
      ),
    },
    exports: pick(manifest.exports, [...subpaths, "./package.json"]),
    dependencies: pick(manifest.dependencies, ["picomatch", "semver"]),
    peerDependencies: pick(manifest.peerDependencies, ["ai"]),
    peerDependenciesMeta: pick(manifest.peerDependenciesMeta, ["ai"]),
  };
  writeFileSync(`${OUT}/package.json`, `${JSON.stringify(own, undefined, 2)}\n`);
  writeFileSync(`${OUT}/README.md`, README);
}
