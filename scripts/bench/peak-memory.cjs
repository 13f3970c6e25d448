const { existsSync, readFileSync, writeSync } = require("node:fs");

process.on("exit", () => {
  // On Linux, maxRSS starts from the parent's size at the fork, and the parent holds the generated history.
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  writeSync(2, `peak-kb ${/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS}\n`);
});
