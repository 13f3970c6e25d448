import { existsSync, readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { folder, packageJson, repository } from "../helpers.js";
import { npm, OUTSIDE, runtimeTarball, sourceRepository, tarball } from "./sources.js";

const ENTRY_POINTS = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith(".json"))
  .map((path) => `release-floors${path.slice(1)}`);

const exec = (project, ...args) => npm(project, "exec", "--no", "--", ...args);
const node = (project, ...args) => project.run(process.execPath, args, OUTSIDE);

const javaClass = (members) => `/** @since 1.0.0 */\npublic class Zip {\n${members}}\n`;

function tagged(fields = {}, files = {}) {
  const project = repository({ ...packageJson("1.0.0", fields), ".gitignore": "node_modules\n", ...files });
  project.git("tag", "v1.0.0");
  return project;
}

function cutsWithReleaseIt(project) {
  exec(project, "release-floors", "init");
  exec(project, "release-floors", "add", "zip", "--keyword", "zip");
  project.commit("feat: read zip files").addRemote();
  expect(exec(project, "release-floors", "preview", "--release", "1.1.0")).toContain("Would stamp 1.1.0");
  exec(project, "release-it", "minor", "--ci", "--no-npm.publish");
  return project.git("show", "v1.1.0:floors.js");
}

test.each([
  ["a packed tarball", () => tarball(), /npm warn/],
  // npm 11 names every package that builds itself.
  ["a git URL", () => `git+${sourceRepository().url}`, /npm warn (?!install-scripts|skipping integrity)/],
])(
  "from %s: it installs quietly, release-it cuts a stamped release, and audit works",
  (_source, locate, warning) => {
    const project = tagged(
      { type: "module" },
      { "api.js": "/** @since 1.0.0 */\nexport function open() {}\n", "Zip.java": javaClass("") },
    );
    const installed = project.run("npm", ["install", "--save-dev", locate()], OUTSIDE);
    expect(installed).toMatchObject({ status: 0, stderr: expect.not.stringMatching(warning) });
    const present = (name) => existsSync(project.path(`node_modules/${name}`));
    expect(
      ["release-it", "semantic-release", "ai", "tree-sitter-java", "release-floors/dist/runtime"].filter(
        present,
      ),
    ).toEqual([]);

    npm(project, "install", "--save-dev", `release-it@${manifest.devDependencies["release-it"]}`);
    project.write({ "zip.js": "/** @since 1.0.0 */\nexport function unzip() {}\n" });
    expect(cutsWithReleaseIt(project)).toContain(`since: "1.1.0"`);
    expect(exec(project, "release-floors", "--require-git")).toContain("1 released");
    const audit = project.run(
      "npm",
      ["exec", "--no", "--", "release-floors", "audit", "--format", "json"],
      OUTSIDE,
    );
    expect(JSON.parse(audit.stdout).findings).toMatchObject([
      { code: "not-in-release", file: "zip.js", expected: "1.1.0" },
    ]);

    project.write({ "Zip.java": javaClass("  /** Reads it. */\n  public void read() {}\n") });
    exec(project, "release-floors", "audit", "Zip.java", "--missing", "--fix");
    expect(project.read("Zip.java")).toContain("@since 1.2.0");

    const imports = ENTRY_POINTS.map((name, index) => `export * as entry${index} from "${name}";\n`);
    project.write({
      "use.ts": imports.join(""),
      "use.js": imports.filter((line) => !line.includes("ai-sdk")).join(""),
      "tsconfig.json": { compilerOptions: { module: "nodenext", strict: true, skipLibCheck: true } },
    });
    expect(project.tool("typescript", ["--noEmit"])).toMatchObject({ status: 0, output: "" });
    expect(node(project, "use.js")).toMatchObject({ status: 0, output: "" });
  },
);

test("beside release-it 19 and ai 5 it installs, the plugin works, and the adapter says why it does not", () => {
  const project = tagged({ type: "module" });
  npm(project, "install", "--save-dev", "release-it@19", "ai@5");
  npm(project, "install", "--save-dev", tarball(), runtimeTarball());
  expect(cutsWithReleaseIt(project)).toContain(`since: "1.1.0"`);

  for (const name of ["release-floors", "release-floors-runtime"]) {
    const use = `(await import("${name}/tool-aliases/ai-sdk")).withToolAliases({ builtins: {}, enabled: true })`;
    expect(node(project, "--input-type=module", "--eval", use).stderr).toMatch(
      /needs ai 6\.0\.231 or later, and this is ai 5\./,
    );
  }
});

test("a CommonJS TypeScript project builds and runs after init", () => {
  const project = tagged({}, { "tsconfig.json": {}, "src/main.ts": "" });
  const { ai, "@types/node": nodeTypes } = manifest.devDependencies;
  npm(project, "install", "--save-dev", tarball(), "typescript@5", `ai@${ai}`, `@types/node@${nodeTypes}`);
  exec(project, "release-floors", "init");
  exec(project, "release-floors", "add", "zip", "--keyword", "zip");
  project.write({
    "src/main.ts": `
      import { createGate } from "release-floors";
      import { createToolResolver } from "release-floors/tool-aliases";
      import { check } from "release-floors/tooling";
      import { floors } from "./floors";

      const gate = createGate({ engine: "acme", version: "1.0.0", floors });
      const enabled = gate.enables("zip", { requires: { acme: ">= next" } });
      // @ts-expect-error -- the types are real, and not any
      const misspelt = () => gate.enables("zpi", {});
      const tools = createToolResolver({ builtins: ["bash"], enabled }).select("Bash");
      void check().then(({ ok }) => console.log(tools.join(), ok));`,
    "agent.ts": `
      import { withToolAliases } from "release-floors/tool-aliases/ai-sdk";
      console.log(withToolAliases({ model: { specificationVersion: "v3" } as never, builtins: {}, enabled: true }).tools);`,
  });

  for (const module of ["Node16", "commonjs"]) {
    // A new VS Code extension does not skip the libraries' types. Those of ai need it.
    for (const [file, skipLibCheck, output] of [
      ["src/main", false, "bash true\n"],
      ["agent", true, "{}\n"],
    ] as const) {
      const compilerOptions = {
        module,
        skipLibCheck,
        target: "ES2022",
        strict: true,
        rootDir: ".",
        outDir: module,
        types: ["node"],
      };
      project.write({ "tsconfig.json": { compilerOptions, files: [`${file}.ts`] } });
      expect(node(project, "node_modules/typescript/bin/tsc")).toMatchObject({ status: 0, output: "" });
      expect(node(project, `${module}/${file}.js`).output).toBe(output);
    }
  }
});

test("the runtime package installs with picomatch and semver alone, in under 1 MB, and runs either way", () => {
  const project = folder(packageJson("1.0.0"));
  npm(project, "install", runtimeTarball());
  const modules = project.path("node_modules");
  expect(readdirSync(modules).filter((name) => !name.startsWith("."))).toEqual([
    "picomatch",
    "release-floors-runtime",
    "semver",
  ]);
  const sizes = readdirSync(modules, { recursive: true }).map(
    (file) => statSync(`${modules}/${String(file)}`).size,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1e6);

  const program = `
    import { createGate, type Floors } from "release-floors-runtime";
    import { createToolResolver } from "release-floors-runtime/tool-aliases";

    const floors = { aliases: { since: "1.5.0", keyword: "alias" } } as const satisfies Floors;
    const gate = createGate({ engine: "acme", version: "1.4.0", floors });
    const manifest = { requires: { acme: "^1.5.0" } };
    const tools = createToolResolver({ builtins: ["bash"], enabled: gate.enables("aliases", manifest) });
    console.log(tools.select("Bash").join(), gate.admit(manifest, { version: "1.4.0" }).ok);`;
  project.write({
    "a.mts": program,
    "a.cts": program,
    "tsconfig.json": { compilerOptions: { module: "node16", strict: true } },
  });
  expect(project.tool("typescript", [])).toMatchObject({ status: 0, output: "" });
  // The flag makes Node as strict as Jest or an older Electron.
  for (const file of ["a.mjs", "a.cjs"])
    expect(node(project, "--no-experimental-require-module", file).output).toBe("bash false\n");
});
