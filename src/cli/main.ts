#!/usr/bin/env node
import { CommanderError } from "commander";
import { errorCode, InputError, messageOf } from "../io/input-error.js";
import { folderInRepository } from "../io/read/location.js";
import type { Format } from "../reporters/formats.js";
import { runBy, seenFrom, type Report } from "../reporters/report.js";
import { defaultFormat, printError, printReport } from "./output.js";
import { createProgram, type Flags } from "./program.js";

const LONG_RUN_MS = 2000;

function exitCodeOf({ ok, findings }: Report): number {
  if (ok) return 0;
  return findings.some(({ code }) => code === "unreadable-source") ? 2 : 1;
}

/** Exit 1 means findings, so every failure is exit 2, a crash included. */
function fail(error: unknown, format: Format, cwd: string | undefined): void {
  printError(
    error instanceof InputError ? error : new InputError(messageOf(error)),
    format,
    folderInRepository(cwd),
  );
  process.exitCode = 2;
}

async function runner(): Promise<string> {
  return (await import("../tools/shared/package-manager.js")).findRunner(".");
}

async function run(flags: Flags, command: (flags: Flags) => Promise<Report>): Promise<void> {
  const { format = defaultFormat(), cwd } = flags;
  try {
    const report = await command(flags);
    const isPasted = !report.ok && (format === "text" || format === "github");
    const verbose = Boolean(flags.verbose ?? flags.unjudged);
    await printReport(runBy(seenFrom(report, cwd), isPasted ? await runner() : ""), format, verbose);
    process.exitCode = exitCodeOf(report);
  } catch (error) {
    fail(error, format, cwd);
  }
}

// By default V8 lets the heap grow to four times what is in use. A short run is over before that matters.
setTimeout(() => {
  void import("node:v8").then((v8) => v8.setFlagsFromString("--heap-growing-percent=40"));
}, LONG_RUN_MS).unref();

// A reader such as `head` may stop early.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") throw error;
});

createProgram(run)
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const asked = /--format[ =](json|sarif)\b/.exec(process.argv.join(" "))?.[1] as Format | undefined;
    const cause = messageOf(error)
      .replace(/^error: /, "")
      .replace("(outputHelp)", "unknown command");
    fail(new InputError(`${cause}\nSee "release-floors --help".`), asked ?? defaultFormat(), undefined);
  });
