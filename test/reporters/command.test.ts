import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { commandLine } from "../../src/reporters/command.js";
import { folder, IS_WINDOWS, json, packageJson } from "../helpers.js";

const PLAIN = ["--help", "zip import", "it's; a & b", "a,b", "@zip", "@acme/zip", "1.10", "(a) #b", "ça"];
/** cmd.exe shares no quoting of these with the other shells. */
const EXPANDED = IS_WINDOWS ? ["$(zip)", "a`b"] : ["$(zip)", "a`b", "a!b", "100%"];
const ECHO = "console.log(JSON.stringify(process.argv.slice(2)));";
const hasPowerShell = spawnSync("pwsh", ["--version"]).status === 0;

test.for([
  [
    "sh",
    !IS_WINDOWS,
    ["-c", "alias release-floors='node echo.js'\n. ./paste"],
    "paste",
    [...PLAIN, ...EXPANDED],
  ],
  // As npm's launcher does, a script passes the arguments on.
  [
    "pwsh",
    hasPowerShell,
    ["-NoProfile", "-Command", "function release-floors { node echo.js $args }; . ./paste.ps1"],
    "paste.ps1",
    [...PLAIN, ...EXPANDED],
  ],
  ["cmd", IS_WINDOWS, ["/c", "paste.cmd"], "paste.cmd", PLAIN.slice(0, -1)],
] as const)("%s reads a printed fix word for word", ([shell, isThere, args, file, names], { skip }) => {
  skip(!isThere, `needs ${shell}`);
  const lines = names.map((name) =>
    commandLine({ program: "release-floors", subcommand: "repin", operands: [name], cwd: "my app" }),
  );
  const project = folder({
    "echo.js": ECHO,
    "release-floors.cmd": "@node echo.js %*\r\n",
    [file]: lines.map((line) => `${shell === "cmd" ? "@call " : ""}${line}\n`).join(""),
  });
  const { stdout } = project.run(shell, args);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(
    names.map((name) =>
      name === "--help" ? ["repin", "--cwd", "my app", "--", name] : ["repin", name, "--cwd", "my app"],
    ),
  );
});

test.skipIf(IS_WINDOWS)(
  "a fix starts with the package manager's runner where the tool is a dependency",
  () => {
    const project = folder({
      ...packageJson("1.0.0", { devDependencies: { "release-floors": "*" } }),
      "floors.json": { "--help": { since: "9.0.0", keyword: "a" } },
    }).link();
    const printed = () => /Fix: (.*)/.exec(project.cli().stdout)?.[1] ?? "";
    const forNpm = printed();
    project.write({ "pnpm-lock.yaml": "" });
    expect([forNpm, printed()]).toEqual(
      ["npx ", "pnpm exec "].map((exec) => exec + json(project).findings[0].fix),
    );
    expect([project.run("sh", ["-c", forNpm]).status, json(project).ok]).toEqual([0, true]);
  },
);
