// Preloaded into the command line, to make something happen at its nth call that changes the disk.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const { call, nth, action, file } = JSON.parse(process.env.INTERRUPT);
const actions = {
  kill: () => process.kill(process.pid, "SIGKILL"),
  ctrlC: () => process.kill(process.pid, "SIGINT"),
  fail() {
    throw new Error("ENOSPC: no space left on device");
  },
  edit: () => fs.appendFileSync(file, "typed meanwhile\n"),
  dawdle: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500),
};

let calls = 0;
for (const name of call ? [call] : ["writeFileSync", "renameSync", "rmSync"]) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (++calls === nth) actions[action]();
    return original(...args);
  };
}
syncBuiltinESMExports();
