export const floors = {
  toolAliases: {
    since: "next",
    keyword: "alias",
    detect: { files: "*.yaml", keys: "tools", values: ["Read", "Bash", "Grep"] },
  },
};
