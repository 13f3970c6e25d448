import { named } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

export const GRADLE_PROPERTIES: VersionFileKind = {
  scheme: "maven",
  find: named("gradle.properties", async ({ text }) => {
    const { parse } = await import("dot-properties");
    const properties = parse(text.replace(/^\uFEFF/, ""));
    const version = properties.version ?? properties.VERSION_NAME ?? properties.projectVersion;
    return {
      version: typeof version === "string" ? version.trim().replace(/^(["'])(.*)\1$/, "$2") : undefined,
    };
  }),
};
