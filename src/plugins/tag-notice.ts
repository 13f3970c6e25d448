import { CONFIG_FILE } from "../io/config/read-config.js";
import type { LoadedProject } from "../commands/steps/load-project.js";
import { versionOfTag } from "../releases/tags/version-tags.js";

/** Says so when the release tool's tag is one that the guard will never find. */
export function tagNotice({ config }: LoadedProject, tagName: string, version: string): string[] {
  if (!tagName.includes(version) || versionOfTag(tagName, config.tag) === version) return [];
  const pattern = JSON.stringify(tagName.replace(version, "{version}"));
  return [`The guard will not take ${tagName} for a release's tag. Set "tag": ${pattern} in ${CONFIG_FILE}.`];
}
