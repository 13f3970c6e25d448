/** Where changelog formats differ. Headings of every style are read in all of them, since projects mix them. */
export interface ChangelogFormat {
  /** Opens a block whose lines are no headings. Its groups are the indent and the marker that also closes it. */
  readonly fence: RegExp | undefined;
  /** Underline characters from the top level down. Where it is empty, the order of first use decides. */
  readonly underlines: string;
  /** What a reader does not see, apart from the URLs and HTML comments that every format may have. */
  readonly hidden: RegExp | undefined;
  /** Headings may be indented, or start with a star as in a GNU NEWS file. */
  readonly isFreeForm: boolean;
}

export const MARKDOWN: ChangelogFormat = {
  fence: /^([ \t]*(?:[-*+][ \t]+)?)(`{3,}(?=[^`]*$)|~{3,})/,
  underlines: "=-~^",
  hidden: undefined,
  isFreeForm: false,
};

const RESTRUCTURED_TEXT: ChangelogFormat = {
  fence: undefined,
  underlines: "",
  // Comments with their indented lines, and the names of roles and directives.
  hidden:
    /^\.\.(?![^\n]{0,200}::| \[)(?: .*)?(?:\r?\n[ \t]+\S.*)*$|^[ \t]*\.\. [\w:-]{1,40}::|:[\w:-]{1,40}:(?=`)/gm,
  isFreeForm: false,
};

const ASCIIDOC: ChangelogFormat = {
  fence: /^()(-{4}|\.{4,}|\/{4,}|`{3})(?=\w*[ \t]*$)/,
  underlines: "=-~^",
  hidden:
    /^\/{4,}\r?\n(?:(?!\/{4}).*\r?\n){0,2000}\/{4,}$|^\/\/.*|^:[\w-]+:.*|\b(?:link|xref|image):[^\s[]{1,500}/gm,
  isFreeForm: false,
};

const PLAIN_TEXT: ChangelogFormat = {
  fence: /^()(`{3})(?=\w*[ \t]*$)/,
  underlines: "",
  hidden: undefined,
  isFreeForm: true,
};

const BY_EXTENSION: Readonly<Record<string, ChangelogFormat>> = {
  rst: RESTRUCTURED_TEXT,
  adoc: ASCIIDOC,
  asciidoc: ASCIIDOC,
  rdoc: PLAIN_TEXT,
  txt: PLAIN_TEXT,
  "": PLAIN_TEXT,
};

export function formatOf(file: string): ChangelogFormat {
  return BY_EXTENSION[/\.([a-z]+)$/.exec(file.toLowerCase())?.[1] ?? ""] ?? MARKDOWN;
}
