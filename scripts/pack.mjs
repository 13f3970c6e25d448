// Packs the built tool without its scripts: npm warns about a tarball's "prepare", which only a git URL needs.
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const FOR_CONTRIBUTORS = new Set(["scripts", "devDependencies", "overrides"]);
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const own = Object.entries(manifest).filter(([key]) => !FOR_CONTRIBUTORS.has(key));
const copy = mkdtempSync(join(tmpdir(), "release-floors-"));
try {
  for (const path of ["README.md", "LICENSE", ...manifest.files.filter((one) => !one.startsWith("!"))])
    cpSync(path, join(copy, path), { recursive: true });
  writeFileSync(join(copy, "package.json"), `${JSON.stringify(Object.fromEntries(own), undefined, 2)}\n`);
  const env = { ...process.env, npm_config_pack_destination: resolve(process.argv[2] ?? ".") };
  execSync("npm pack --loglevel=warn", { cwd: copy, env, stdio: "inherit" });
} finally {
  rmSync(copy, { recursive: true });
}
