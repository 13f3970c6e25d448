import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { ENVIRONMENT } from "../lib/scratch.mjs";

export function timeRun(cwd, args, expected = 0) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env: ENVIRONMENT,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const ms = performance.now() - start;
  assert.ok([expected].flat().includes(status), `Exit ${status}: ${stdout}${stderr}`);
  return { ms, stdout, stderr };
}

/** Each task's median time. The tasks take turns, so that a busy moment slows them all alike. */
export function medians(rounds, tasks) {
  const times = tasks.map(() => []);
  for (let round = 0; round < rounds; round++) tasks.forEach((task, index) => times[index].push(task().ms));
  return times.map((list) => list.sort((left, right) => left - right)[list.length >> 1]);
}

export function timeWithMemory(cwd, args, expected = 0) {
  const preload = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));
  const run = timeRun(cwd, ["--require", preload, ...args], expected);
  return {
    ...run,
    megabytes: Number(/peak-kb (\d+)/.exec(run.stderr)[1]) / 1024,
  };
}

export function peakMegabytes(...args) {
  return timeWithMemory(...args).megabytes;
}

export function row(label, value, unit, { atMost, atLeast } = {}) {
  const met = !(value > atMost || value < atLeast);
  const target =
    atMost === undefined ? (atLeast === undefined ? "" : `at least ${atLeast}`) : `at most ${atMost}`;
  console.log(
    `  ${label.padEnd(62)}${value
      .toFixed(value < 20 ? 2 : 0)
      .padStart(8)} ${unit.padEnd(4)}${target}${met ? "" : "  MISSED"}`,
  );
  if (!met) process.exitCode = 1;
}
