import { ansible } from "./ansible.js";
import { docTags } from "./doc-tags/index.js";
import { elixir } from "./elixir.js";
import { glib } from "./glib.js";
import { java } from "./java.js";
import { node } from "./node.js";
import { rubocop } from "./rubocop.js";
import { rust } from "./rust.js";
import { sinceLine } from "./since-line.js";
import { sphinx } from "./sphinx.js";
import type { Style } from "./style.js";

export const BUILT_IN_STYLES: readonly Style[] = [
  docTags,
  sinceLine,
  sphinx,
  ansible,
  rubocop,
  node,
  elixir,
  rust,
  java,
  glib,
];
