import type { OpenProject } from "../commands/steps/open-project.js";
import { CONFIG_FILE } from "../io/config/read-config.js";

/** Says so when the release tool's tag is one that the guard will never find. */
export function tagNotice({ releases }: OpenProject, tagName: string, version: string): string[] {
  if (!tagName.includes(version) || releases.versionOfTag(tagName) === version) return [];
  const pattern = JSON.stringify(tagName.replace(version, "{version}"));
  return [`The guard will not take ${tagName} for a release's tag. Set "tag": ${pattern} in ${CONFIG_FILE}.`];
}
