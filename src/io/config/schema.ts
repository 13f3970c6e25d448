import * as v from "valibot";
import { DEFAULT_FORMAT, FORMAT_FIELD } from "../../versions/stamp-format.js";

const text = v.pipe(v.string("must be a string"), v.nonEmpty("must not be empty"));
const globs = v.union(
  [text, v.pipe(v.array(text), v.nonEmpty("must not be an empty list"))],
  "must be a glob or a list of globs",
);

function described<Schema extends v.GenericSchema>(schema: Schema, description: string): Schema {
  return v.pipe(schema, v.description(description)) as unknown as Schema;
}

const placeholder = v.strictObject(
  {
    token: v.optional(described(text, "The literal text to replace. Give this or pattern.")),
    pattern: v.optional(described(text, "A JavaScript regular expression whose whole match is replaced.")),
    files: described(globs, "Where to look. A glob that starts with ! excludes."),
    format: v.optional(
      described(
        v.pipe(
          text,
          v.regex(new RegExp(FORMAT_FIELD.source), "must hold {major}, {minor}, {patch} or {version}"),
        ),
        `What replaces the match. By default ${DEFAULT_FORMAT}.`,
      ),
    ),
  },
  "must be an object",
);

export const configSchema = v.strictObject(
  {
    $schema: v.optional(text),
    table: v.optional(described(text, "The floors table. By default src/floors.* or floors.*.")),
    changelog: v.optional(
      described(
        v.union([globs, v.literal(false)], "must be a path, a list of globs, or false"),
        "The changelog and its archives, or false for a project that keeps none. By default CHANGELOG.md.",
      ),
    ),
    tag: v.optional(
      described(
        v.pipe(
          text,
          v.regex(/^[^{}]*\{version\}[^{}]*$/, 'must hold {version} once, as in "core@{version}"'),
        ),
        "A release's whole tag name. By default v{version} or {version}.",
      ),
    ),
    mirrors: v.optional(described(globs, "Files whose floor:NAME markers are held to the table.")),
    placeholders: v.optional(
      described(v.array(placeholder, "must be a list"), "Tokens that the cut replaces with the version."),
    ),
    manifests: v.optional(
      v.strictObject(
        {
          files: described(globs, "The manifests of this repository's bundles."),
          key: described(text, "The dotted path to the engine requirement, such as requires.acme."),
        },
        "must be an object",
      ),
    ),
  },
  "must be an object",
);

export type ConfigFile = v.InferOutput<typeof configSchema>;

export interface ConfigProblem {
  readonly path: readonly (string | number)[];
  readonly reason: string;
}

export function validateConfig(data: unknown): { config: ConfigFile } | { problem: ConfigProblem } {
  if (Array.isArray(data)) return { problem: { path: [], reason: "the config must be an object." } };
  const result = v.safeParse(configSchema, data);
  if (result.success) return { config: result.output };
  // A misspelt key also shows as a missing one, and is the better cause to name.
  const issue = result.issues.find(({ expected }) => expected === "never") ?? result.issues[0];
  const path = issue.path?.map(({ key }) => key as string | number) ?? [];
  const name = path.length > 0 ? JSON.stringify(path.join(".")) : "the config";
  if (issue.expected === "never")
    return { problem: { path, reason: `unknown key ${name}. ${knownKeys(path)}` } };
  const isMissing = issue.path?.at(-1)?.origin === "key";
  return { problem: { path, reason: `${name} ${isMissing ? "is missing" : issue.message}.` } };
}

function knownKeys(path: ConfigProblem["path"]): string {
  const nested = path[0] === "manifests" ? configSchema.entries.manifests.wrapped : placeholder;
  const keys = Object.keys((path.length === 1 ? configSchema : nested).entries);
  return `The keys are ${keys.filter((key) => key !== "$schema").join(", ")}.`;
}
