import * as v from "valibot";
import { FORMAT_FIELD } from "../../versions/stamp-format.js";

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
          v.regex(
            new RegExp(FORMAT_FIELD.source),
            "must contain {major}, {minor}, {patch}, {short} or {version}",
          ),
        ),
        "What replaces the match. By default the stable version, as the project spells it.",
      ),
    ),
  },
  "must be an object",
);

const tagForm = v.pipe(
  text,
  v.regex(/^[^{}]*\{version\}[^{}]*$/, 'must contain {version} once, as in "core@{version}"'),
);

const versionFile = v.strictObject(
  {
    file: described(text, "The file that states the project's version."),
    pattern: v.optional(
      described(
        text,
        "A JavaScript regular expression whose first group, or else whole match, is the version.",
      ),
    ),
  },
  "must be an object",
);

const annotationStyle = v.strictObject(
  {
    files: described(globs, "Where to look."),
    pattern: described(
      text,
      "A JavaScript regular expression whose first group, or else whole match, is the annotation's value.",
    ),
    role: v.optional(
      described(
        v.picklist(
          ["added", "changed", "deprecated", "removed"],
          'must be "added", "changed", "deprecated" or "removed"',
        ),
        'What the annotation says happened in that release. The default is "added".',
      ),
    ),
  },
  "must be an object",
);

const settings = v.strictObject(
  {
    table: v.optional(described(text, "The floors table. By default src/floors.* or floors.*.")),
    changelog: v.optional(
      described(
        v.union([globs, v.literal(false)], "must be a path, a list of globs, or false"),
        "The changelog and its archives, or false for a project that keeps none. By default it is found by its name.",
      ),
    ),
    tag: v.optional(
      described(
        v.union(
          [tagForm, v.pipe(v.array(tagForm), v.nonEmpty("must not be an empty list"))],
          "must be a tag's form, or a list of them",
        ),
        "A release's whole tag name, or a list for a project that changed its form. By default it is found from the tags.",
      ),
    ),
    versionFile: v.optional(described(versionFile, "Where the version is kept, if not in a usual place.")),
    skipped: v.optional(
      described(
        v.array(v.pipe(text, v.regex(/^[vV]?\d/, "must be a version")), "must be a list of versions"),
        "Versions that the version file once stated, and that never went out.",
      ),
    ),
    prereleases: v.optional(
      described(
        v.union([text, v.array(text)], "must be a glob or a list of globs"),
        "Globs of the versions that are previews, though they are numbered like stable ones.",
      ),
    ),
    annotations: v.optional(
      described(
        v.union(
          [v.boolean(), text, annotationStyle, v.array(v.union([text, annotationStyle]))],
          "must be true, globs, or a list of globs and { files, pattern, role? } entries, where role is added, changed, deprecated or removed",
        ),
        "Makes the guard, the cut and repin check annotations such as @since.",
      ),
    ),
    deadlines: v.optional(
      described(
        v.boolean("must be true or false"),
        "Makes the guard, the cut and audit report a removal that the source promises for a release that is out, or is being cut.",
      ),
    ),
    requireAnnotations: v.optional(
      described(
        v.union([v.boolean(), text, v.array(text)], "must be true, a glob or a list of globs"),
        "Makes the guard and the cut report new public declarations that have no annotation.",
      ),
    ),
    baseline: v.optional(
      described(text, "A release. The annotations that it already had unchanged are left out."),
    ),
    mirrors: v.optional(described(globs, "Files whose floor:NAME markers are checked against the table.")),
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

export const configSchema = v.strictObject(
  {
    $schema: v.optional(text),
    ...settings.entries,
    packages: v.optional(
      described(settings, "Settings for every package of a workspace. A package's own config wins."),
    ),
  },
  "must be an object",
);

export type Settings = v.InferOutput<typeof settings>;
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
  const manifests = settings.entries.manifests.wrapped;
  const parents = {
    packages: settings,
    manifests,
    versionFile,
    placeholders: placeholder,
    annotations: annotationStyle,
  };
  const parent = path.slice(0, -1).findLast((step) => typeof step === "string");
  const keys = Object.keys((parents[parent as keyof typeof parents] ?? configSchema).entries);
  return `The keys are ${keys.filter((key) => key !== "$schema").join(", ")}.`;
}
