import { importHistory } from "../../../scripts/lib/scratch.mjs";
import { audit } from "../../../src/tooling.js";
import { folder } from "../../helpers.js";

/** One commit for each release, from the files that it changed. The key `main` is a last commit with no tag. */
export function history(releases) {
  const commits = Object.entries(releases).map(([version, files]) => ({
    files: { "revision.txt": version, ...Object(files) },
    tag: version === "main" ? undefined : `v${version}`,
  }));
  return importHistory(folder().init(), commits);
}

/** A JavaScript file with one function for each name, annotated where it has a value. */
export function js(functions: Record<string, string>) {
  return Object.entries(functions)
    .map(([name, value]) => `${value ? `/** @since ${value} */\n` : ""}export function ${name}() {}\n`)
    .join("");
}

/** A Java class from its members, each a declaration and its annotation's value. */
export function java(heading, members: Record<string, string>) {
  const body = Object.entries(members).map(
    ([member, value]) =>
      `${value ? `    /**\n     * @since ${value}\n     */\n` : ""}    ${member} {\n    }\n`,
  );
  return `package acme;\n\npublic class ${heading} {\n${body.join("\n")}}\n`;
}

/** Each finding as "code expected", and then the number proven. */
export async function outcome(project, options = {}) {
  const { findings, annotations } = await audit({ cwd: project.dir, ...options });
  return [
    ...findings.map(({ code, expected }) => `${code} ${expected ?? "?"}`),
    `${annotations?.proven} of ${annotations?.total}`,
  ];
}
