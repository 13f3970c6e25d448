import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { check } from "../commands/check.js";
import { InputError } from "../io/input-error.js";
import { REPORTERS, type Format } from "../reporters/formats.js";
import type { Report } from "../reporters/report.js";
import { ownVersion, terminalProgress } from "./output.js";

export interface Flags {
  readonly cwd?: string;
  readonly format?: Format;
  readonly verbose?: boolean;
  readonly requireGit?: boolean;
  readonly dryRun?: boolean;
  readonly apply?: boolean;
  readonly release?: string;
  readonly notesFile?: string;
  readonly ifBumped?: boolean;
  readonly commit?: boolean;
  readonly to?: string;
  readonly backports?: boolean;
  readonly stable?: boolean;
  readonly subject?: string;
  readonly base?: string;
  readonly keyword?: string[];
  readonly exempt?: string;
  readonly hold?: string;
  readonly fix?: boolean;
  readonly unjudged?: boolean;
}

/** Runs a command with the flags that it was given. */
export type Run = (flags: Flags, command: (flags: Flags) => Promise<Report>) => Promise<void>;

const REQUIRE_GIT = [
  "--require-git",
  "exit 2 where a fetch could let git prove more (shallow clone, no tags)",
] as const;
const DRY_RUN = ["--dry-run", "print the same plan, and write nothing"] as const;
const CUT_FLAGS = {
  release: "--release",
  notesFile: "--notes-file",
  ifBumped: "--if-bumped",
  commit: "--commit",
  dryRun: "--dry-run",
} as const;

const ONE_CWD = "Give --cwd once. To cover several packages, run at their workspace's root.";

const AFTERWORD = `
Examples:
  release-floors                           check every floor
  release-floors --apply --release 1.5.0   stamp the pending floors with 1.5.0
  release-floors repin zipImport           move a stale pin to its true release

Exit codes: 0 all holds; 1 findings, or a refused cut; 2 bad usage or unreadable input.`;

function withCommonOptions(command: Command): Command {
  return command
    .option("--cwd <dir>", "the project's folder: a workspace's root, or one package", onlyOnce)
    .addOption(
      new Option("--format <format>", "text by default, and github under GitHub Actions").choices(
        Object.keys(REPORTERS).filter((format) => format !== "markdown" || command.name() === "list"),
      ),
    )
    .option("--verbose", "list every notice, where like ones would be counted");
}

export function createProgram(run: Run): Command {
  const program = new Command("release-floors")
    .description("Keeps version floors true. With no command, it checks them and writes nothing.")
    .usage("[command] [options]")
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .enablePositionalOptions()
    .helpCommand(true)
    .option("--apply", "cut a release: every pending pin becomes its version, or nothing is written")
    .option("--release <version>", "the version being cut (default: the version file's, if it was bumped)")
    .option("--notes-file <file>", "the release's notes (default: its section in the changelog)")
    .option("--if-bumped", "with --apply, only check when no release is being cut")
    .option("--commit", "with --apply, commit the stamps and nothing else")
    .option(...DRY_RUN)
    .option(...REQUIRE_GIT)
    .addHelpText("after", AFTERWORD);
  // Not `.version()`, which would have every run look the number up.
  withCommonOptions(program)
    .option("-V, --version", "output the version number")
    .on("option:version", () => {
      process.stdout.write(`${ownVersion()}\n`);
      throw new CommanderError(0, "commander.version", "");
    });

  const options = (flags: Flags): Flags & { onProgress: ReturnType<typeof terminalProgress> } => ({
    ...flags,
    onProgress: terminalProgress(),
  });

  program.allowExcessArguments().action((given: Flags) =>
    run(given, async (flags) => {
      if (program.args.length > 0)
        throw new InputError(
          `unknown command ${JSON.stringify(program.args[0])}. See "release-floors --help".`,
        );
      if (flags.apply) {
        // In npm's preversion script nothing is bumped yet, and a shell variable would not work on Windows.
        const { npm_lifecycle_event: script, npm_new_version: npmVersion } = process.env;
        // In its version script, the package.json that it bumped may not be the version file.
        const isTagged = script === "preversion" || (script === "version" && flags.cwd === undefined);
        const release = flags.release ?? (isTagged ? npmVersion : undefined);
        // "npm version from-git" and --allow-same-version run these scripts on a version that is tagged already.
        const ifBumped =
          flags.ifBumped ?? (npmVersion !== undefined && (script === "preversion" || script === "version"));
        return (await import("../commands/cut.js")).cut({ ...options(flags), release, ifBumped });
      }
      const stray = Object.entries(CUT_FLAGS).find(([name]) => name in flags);
      if (stray !== undefined) throw new InputError(`${stray[1]} goes with --apply.`);
      return check(options(flags));
    }),
  );

  function define(
    usage: string,
    description: string,
    perform: (flags: Flags, args: string[]) => Promise<Report>,
  ): Command {
    const command = withCommonOptions(
      program.command(usage).description(description).allowExcessArguments(false),
    );
    return command.action(() =>
      run(command.optsWithGlobals<Flags>(), (flags) => {
        const misplaced = program.options.find(
          (option) =>
            option.attributeName() in program.opts() &&
            !command.options.some(({ long }) => long === option.long),
        );
        if (misplaced !== undefined)
          throw new InputError(`${misplaced.long} does not go with ${command.name()}.`);
        if (program.opts<Flags>().cwd !== undefined && command.opts<Flags>().cwd !== undefined)
          throw new InputError(ONE_CWD);
        return perform(options(flags), command.args);
      }),
    );
  }

  define("check", "check every pin against the changelog and the tags (the default)", check).option(
    ...REQUIRE_GIT,
  );

  define(
    "audit [paths...]",
    "check annotations such as @since against the tags; needs no set-up",
    async (flags, paths) => (await import("../commands/audit.js")).audit({ ...flags, paths }),
  )
    .option("--base <ref>", "only the lines added since this ref, as in a pull request")
    .option("--staged", "only the lines that the index adds, as in a pre-commit hook")
    .option("--fix", "write the right version where git shows it")
    .option("--deadlines", `also report each "will be removed in 2.0" that 2.0 did not keep`)
    .option("--missing", "also report new public declarations that have no annotation")
    .option("--unjudged", "list the annotations that git shows neither right nor wrong, and why")
    .option(...DRY_RUN);

  define("list [paths...]", "show every floor and annotation, under its release", async (flags, paths) =>
    (await import("../commands/list.js")).list({ ...flags, paths }),
  ).option("--release <version>", `only this release, a series such as 1.4, or "next"`);

  define(
    "since [name]",
    "show the first release of a floor, a declaration such as Zip.read, or a text",
    async (flags, [name]) => (await import("../commands/since.js")).since({ ...flags, name }),
  )
    .option("--text <text>", "any text, in place of a name")
    .option("--file <file>", "the one file to look in");

  define(
    "repin [names...]",
    "write the right value for all broken pins, or the named ones",
    async (flags, names) => (await import("../commands/repin.js")).repin({ ...flags, names }),
  )
    .option("--to <version>", `the pin to write where git cannot tell, or "next"; refused if it would be red`)
    .option("--backports", "also record the backports that the tags show")
    .option("--stable", "also move each pin on a prerelease to the stable release that followed it")
    .option(...DRY_RUN)
    .option(...REQUIRE_GIT);

  define("preview", "render the coming notes from commits, and try the cut on them", async (flags) =>
    (await import("../commands/preview.js")).preview(flags),
  )
    .option("--subject <text>", "the title of the squash commit that will replace this branch's commits")
    .option("--base <ref>", "the branch that this one merges into (default: the pull request's, or main)")
    .option("--release <version>", "the version to plan for (default: the next minor)")
    .option(...REQUIRE_GIT);

  define("add <name>", "add a floor to the table", async (flags, [name = ""]) =>
    (await import("../commands/add.js")).add({ ...flags, name }),
  )
    .option(
      "--keyword <word>",
      "a word or phrase that the release's notes must contain; repeat for alternatives",
      collect,
    )
    .option("--exempt <reason>", "why this floor has no keyword")
    .option("--hold <reason>", "why releases must leave it pending for now")
    .option("--since <version>", "for a feature that is out, its first release (default: what --file shows)")
    .option("--file <path>", "a file that shows the feature in a release; repeat for alternatives", collect)
    .option("--text <text>", "the text in that file that shows it; repeat for alternatives", collect)
    .option(...DRY_RUN);

  define("init", "write a table and wire the release tool; safe to run twice", async (flags) =>
    (await import("../commands/init.js")).init(flags),
  ).option(...DRY_RUN);

  define(
    "validate [paths...]",
    "check manifests, or the folders with them, against the floors their sources use",
    async (flags, paths) => (await import("../commands/validate.js")).validate({ ...flags, paths }),
  )
    .option("--fix", "write the floor that each manifest needs; never lowers one")
    .option("--table <package-or-file>", "an installed engine's table, in place of this project's")
    .option("--key <path>", "the dotted path to the requirement (default: the config's)")
    .option(...DRY_RUN);

  return program;
}

function onlyOnce(folder: string, earlier: string | undefined): string {
  if (earlier === undefined) return folder;
  throw new InvalidArgumentError(ONE_CWD);
}

function collect(word: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), word];
}
