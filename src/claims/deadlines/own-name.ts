/** How a name beside a number relates to the project. A `short` form could also be another product's. */
export type NameMatch = "own" | "short" | "other";

/** Words that a project leaves out when it speaks of itself: reactor-core is Reactor, and commons-lang3 is Lang. */
const FILLER =
  /^(?:core|lib|commons|apache|framework|project|parent|sdk|js|node|py|python|rb|ruby|go|java|php|rs|rust)$/;

const wordsOf = (name: string): string[] => name.toLowerCase().match(/[a-z\d]+/g) ?? [];

function shortForm(name: string): string {
  return wordsOf(name)
    .filter((word) => !FILLER.test(word))
    .join("")
    .replace(/\d+$/, "");
}

/** `names` are the package's and its folder's. Any one word of them is not enough: rspec-rails is not Rails. */
export function nameMatcher(names: readonly string[]): (name: string) => NameMatch {
  const all = names.flatMap((name) => [name, name.replace(/.*[/:]/, "")]);
  const own = new Set(all.map((name) => wordsOf(name).join("")));
  const initials = all
    .map(wordsOf)
    .flatMap((words) => (words.length > 2 ? words.map(([first]) => first).join("") : []));
  const scopes = names.flatMap((name) => /^@(.+)\//.exec(name)?.[1] ?? []);
  const short = new Set([...all, ...initials, ...scopes].map(shortForm).filter(Boolean));
  return (name) => (own.has(wordsOf(name).join("")) ? "own" : short.has(shortForm(name)) ? "short" : "other");
}
