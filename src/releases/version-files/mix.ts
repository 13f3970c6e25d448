import { named } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

/** The project's `version:` is a string, or a module attribute that holds one. */
export const MIX: VersionFileKind = {
  scheme: "semver",
  find: named("mix.exs", ({ text }) => {
    const code = text.replace(/^[\uFEFF \t]*#.*/gm, "");
    const [, literal, attribute] = /\bversion:\s*(?:"([^"\n]*)"|(@\w+))?/.exec(code) ?? [];
    return {
      version: literal ?? new RegExp(String.raw`${attribute ?? "@version"}[ (]+"([^"\n]*)"`).exec(code)?.[1],
    };
  }),
};
