export const floors = {
  toolAliases: {
    since: "next",
    keyword: "alias",
    detect: {
      files: "*.yaml",
      keys: "tools",
      values: ["Read", "Bash", "Grep"],
      // The CLI has tools with these names of its own. A bot that names no backend runs on the SDK.
      when: { backend: ["sdk", null] },
    },
  },
};
