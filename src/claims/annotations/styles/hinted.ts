import type { Style } from "./style.js";

const searches = new Map<string, RegExp>();

/** The styles whose hints a text has, in the order given. It takes one pass, where a search for each would take several. */
export function hintedStyles(styles: readonly Style[], text: string): Style[] {
  let unseen = styles;
  for (let from = 0; unseen.length > 0;) {
    const search = searchFor(unseen);
    search.lastIndex = from;
    const match = search.exec(text);
    if (match === null) break;
    unseen = unseen.filter((_style, at) => match[at + 1] === undefined);
    from = match.index;
  }
  return styles.filter((style) => !unseen.includes(style));
}

/** It has a group for each style. */
function searchFor(styles: readonly Style[]): RegExp {
  const source = styles.map(({ hint }) => `(${hint.source})`).join("|");
  const search = searches.get(source) ?? new RegExp(source, "g");
  searches.set(source, search);
  return search;
}
