import { expect, onTestFinished, test, vi } from "vitest";
import { terminalProgress } from "../../src/cli/output.js";

test("a long read shows progress on a terminal and clears it, and a short one shows nothing", () => {
  const written: string[] = [];
  const stderr = { isTTY: false, write: (text) => written.push(text) };
  vi.spyOn(process, "stderr", "get").mockReturnValue(stderr as never);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  expect(terminalProgress()).toBeUndefined();

  stderr.isTTY = true;
  const progress = terminalProgress();
  progress?.(1, 3);
  vi.advanceTimersByTime(1000);
  progress?.(2, 3);
  progress?.(3, 3);
  expect(written).toEqual(["\r\u001B[KWorking: 2 of 3 files", "\r\u001B[K"]);
});
