// Finds the commits that added an API with a true annotation. It uses git and patterns of its own, and none of the product.

const NUMBER = String.raw`v?(?<number>\d+(?:[._]\d+)+)(?![\w-]|\.\w)`;
const form = (before) => new RegExp(before.source + NUMBER);
const CALLABLE = /(?:\b(?:class|interface|enum|trait|module|def|var|const)\s+(?:self\.)?(\w+)|(\w+)\s*[(=;])/;

/** A declaration is the first line of code `below` its annotation, or the nearest line `above` that matches. */
const STYLES = [
  { style: "doc tags", form: form(/[@\\]since (?:This \w+ is available since \w+ )?/), below: CALLABLE },
  { style: "Since:", form: form(/^\s*\* Since: /), above: /^\s*\* (?:\w+::?)?([\w-]+):/, isInComment: true },
  {
    style: "Since:",
    form: form(/^\s*\/\/ Since: /),
    below: /^\s*(?:func (?:\(.*?\) )?|type |var |const )?(\w+)/,
  },
  {
    style: "Sphinx",
    form: form(/\.\. versionadded:: /),
    above:
      /^\s*(?:(?:async )?def|class|\.\. (?:\w+:)?(?:function|method|class|attribute|data|confval)::) ([\w.]+)/,
    isNested: true,
  },
  { style: "Ansible", form: form(/^\s+version_added: ["']?/), above: /^\s*(\w+):\s*$/, isNested: true },
  { style: "Ansible", form: form(/^version_added: ["']?/), above: /^(?:module|name): (\w+)/ },
  { style: "RuboCop", form: form(/^\s+VersionAdded: ["']?/), above: /^\w+\/(\w+):/ },
  { style: "Node", form: form(/^added: /), above: /^#+ .*?(\w+)(?:[(`']|$)/ },
  { style: "Elixir", form: form(/@(?:type)?doc since: "/), below: /^\s*(?:def\w*|@callback|@type) (\w+)/ },
  { style: "Elixir", form: form(/@moduledoc since: "/), above: /^\s*defmodule ([\w.]+)/ },
  { style: "Rust", form: form(/#\[(?:clippy::version|stable\(.*since) = "/), below: /pub (?:\w+ )*(\w+)/ },
  { style: "Java", form: form(/@(?:API\(.*EXPERIMENTAL.*|Incubating\()since = "/), below: CALLABLE },
  { style: "GLib", form: form(/^\w+_AVAILABLE_IN_/), below: /(\w+)\s*\(/ },
];
const HINT = "since|Since:|versionadded|version_added|VersionAdded|^added:|clippy::version|_AVAILABLE_IN_";
const NO_API = /(?:^|\/)(?:tests?|specs?|vendor|dist|examples?|changelogs?)\/|[._]test\.|_spec\./i;
const NO_CODE = /^\s*(?:$|\/?\*|\/\/|#(?!define)|@(?!callback|type |interface))/;
const RECENT_COMMITS = 1500;

export const numbersOf = (text) => text.split(/[._]/).map(Number);

export function compare(left, right) {
  for (let at = 0; at < Math.max(left.length, right.length); at++)
    if ((left[at] ?? 0) !== (right[at] ?? 0)) return (left[at] ?? 0) - (right[at] ?? 0);
  return 0;
}

/** `1.4` names any 1.4.x. */
export const names = (numbers, release) => numbers.every((part, at) => part === (release[at] ?? 0));

/** The stable releases among the tags that `git tag` lists with these options, in ascending order. */
export function releasesIn(clone, ...options) {
  return clone
    .git("tag", "--format=%(creatordate:unix) %(refname:short)", ...options)
    .split("\n")
    .flatMap((line) => {
      const [, time, number] = /^(\d+) (?:\D[\w/-]*?[-_/])??[vr]?(\d+(?:[._]\d+)+)$/.exec(line) ?? [];
      return number === undefined ? [] : { time: Number(time), numbers: numbersOf(number) };
    })
    .sort((left, right) => compare(left.numbers, right.numbers));
}

/** The recent commits of the main line that touch something like an annotation. A merge stands for its pull request. */
export function candidates(clone, tip) {
  const log = ["log", "--first-parent", "--format=%H %ct", "--no-patch", "--no-renames", `-G${HINT}`];
  const oldest = clone
    .git("rev-list", "--first-parent", `--max-count=${RECENT_COMMITS}`, tip)
    .split("\n")
    .at(-1);
  const { stdout } = clone.run("git", [...log, `${oldest}..${tip}`]);
  return [...stdout.matchAll(/^(\w+) (\d+)$/gm)].map(([, commit, time]) => ({ commit, time: Number(time) }));
}

/**
 * The annotations that a commit added along with their declarations, and whose number names the first stable tag that
 * contains the commit, and no tag that was there before. Each is `{ style, file, line, number }`.
 */
export function trueAnnotations(clone, commit, earlier) {
  // A mirror may lack its largest files, and git then fails.
  const diff = ["diff", "--unified=0", "--find-renames", `-G${HINT}`, `${commit}~`, commit];
  const { status, stdout } = clone.run("git", diff);
  if (status !== 0) return [];
  const added = stdout
    .split(/^diff --git .*\n/m)
    .flatMap((patch) => addedIn(patch, (file) => clone.run("git", ["show", `${commit}~:${file}`]).stdout))
    .filter(({ number }) => !earlier.some(({ numbers }) => names(numbersOf(number), numbers)));
  const [first] = added.length === 0 ? [] : releasesIn(clone, "--contains", commit);
  return added.filter(({ number }) => first !== undefined && names(numbersOf(number), first.numbers));
}

function addedIn(patch, textBefore) {
  const file = /^\+\+\+ b\/(.*?)\t?$/m.exec(patch)?.[1];
  if (file === undefined || NO_API.test(file)) return [];
  const removed = (patch.match(/^-(?!-- ).*/gm) ?? []).join("\n");
  return patch
    .split(/^(?=@@ )/m)
    .slice(1)
    .flatMap((hunk) => {
      const start = Number(/\+(\d+)/.exec(hunk)[1]);
      const lines = (hunk.match(/^\+.*/gm) ?? []).map((line) => line.slice(1));
      return lines.flatMap((text, at) => {
        const kind = STYLES.find((one) => one.form.test(text));
        const name = kind && declaredName(kind, lines, at);
        // A name that also went away was moved or changed. A comment that names its subject may be new on old code.
        if (!name || (kind.isInComment ? textBefore(file) : removed).split(/[^\w.-]+/).includes(name))
          return [];
        return { style: kind.style, file, line: start + at, number: kind.form.exec(text).groups.number };
      });
    });
}

function declaredName({ below, above, isNested }, lines, at) {
  const indent = (line) => line.search(/\S|$/);
  const line = below
    ? lines.slice(at + 1).find((next) => !NO_CODE.test(next))
    : lines
        .slice(0, at)
        .findLast((one) =>
          isNested ? one.trim() !== "" && indent(one) < indent(lines[at]) : above.test(one),
        );
  return (below ?? above)
    .exec(line ?? "")
    ?.slice(1)
    .find(Boolean);
}
