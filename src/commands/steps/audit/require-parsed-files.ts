import { InputError } from "../../../io/input-error.js";
import { describeLanguages } from "../../../reporters/audit-summary.js";
import type { Project } from "../../../rule/model.js";

/** A search for missing annotations must not pass by reading nothing. */
export function requireParsedFiles(projects: readonly Project[]): void {
  const searches = projects.flatMap(({ missing }) => missing ?? []);
  if (searches.some(({ checked }) => checked > 0)) return;
  const unparsed = searches.flatMap(({ passedOver }) => passedOver).find(({ language }) => !language);
  throw new InputError(
    `--missing found no file to check. It reads Java, Go, TypeScript, JavaScript, Python, PHP, Elixir and Ansible's options, outside tests, examples and scripts.${describeLanguages(searches)}${unparsed ? ` ${unparsed.files[0]} does not parse.` : ""}`,
  );
}
