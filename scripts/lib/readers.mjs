// Each reader of users' text, and the pieces that mean something to it. The property tests draw texts from them, and
// the benchmark repeats them to see how time grows.
import { findMirrors } from "../../dist/claims/mirrors/find-mirrors.js";
import { parseTable } from "../../dist/claims/floors/read-table.js";
import { formatOf } from "../../dist/releases/changelog/formats.js";
import { notesByVersion } from "../../dist/releases/changelog/parse-changelog.js";
import { readSections } from "../../dist/releases/changelog/sections.js";
import { parseTagName, stemOf } from "../../dist/releases/tags/tag-name.js";
import { carriesKeyword, parseChangelog } from "../../dist/tooling.js";
import { SEMVER } from "../../dist/versions/semver.js";

const SPACE = [" ", "\t", "\n", "\r\n", "\uFEFF"];
const pieces = (written, ...more) => [...written.split(" "), ...more, ...SPACE];
const table = (file) => (text) => parseTable({ file, path: "", text });

export const MIRROR_QUERY = {
  versions: SEMVER,
  floors: new Map([["zip", { since: "1.5.0", backports: [] }]]),
  isRelease: () => false,
};

export const READERS = {
  changelog: {
    read: (text) => parseChangelog(text, { name: "acme" }),
    pieces: pieces(
      "# [ ] ( ) ` ``` ~~~ <!-- --> <a > * _ ![ \\ &#99; == -- 1.5.0 1. acme@ a",
      "## 1.5.0\n",
      "- ",
      "[a]: ",
      "https://",
    ),
  },
  ...Object.fromEntries(
    ["CHANGES.rst", "CHANGES.adoc", "NEWS"].map((file) => [
      file,
      {
        read(text) {
          const sections = readSections({ file, path: "", text }, formatOf(file), ["acme"]);
          return [...notesByVersion(sections, String).values()].map((notes) => notes());
        },
        pieces: pieces(".. :: : :a: ` //// // ---- == link: 1.5 a", "== 1.5\n", ".. ", "\n ", "Changes in "),
      },
    ]),
  ),
  "tag name": {
    read: (text) => stemOf(parseTagName(text.slice(0, 4096))?.form ?? ""),
    pieces: pieces("v r rel - _ . / @ 1 1. a"),
  },
  keyword: { read: (text) => carriesKeyword(text, ["a a", "圧縮"]), pieces: pieces("a aa é 圧 縮 -") },
  mirror: {
    read: (text) => findMirrors({ file: "a.txt", path: "", text }, MIRROR_QUERY),
    pieces: pieces("floor: floor:zip 1 1. 1.5.0 -rc next v a . -", "1.5.0 floor:zip "),
  },
  "TS table": {
    read: table("floors.ts"),
    pieces: pieces('{ } [ ] ( ) , : ; " ` ${ / // /* < a ... since:"next"', "export default ", " as const"),
  },
  "JSON table": {
    read: table("floors.json"),
    pieces: pieces('{ } [ ] , : " \\ // /* 1.5 null "a" "since":"next"'),
  },
  "YAML table": {
    read: table("floors.yaml"),
    pieces: pieces(
      "{ } [ ] , ' \" # | > &a *a !!omap !!set --- a 1.5",
      "a: ",
      "- ",
      "? ",
      "<<: ",
      "since: next",
    ),
  },
};
