import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    setupFiles: ["test/setup.ts"],
    maxWorkers: "100%",
    // No test changes a module, and loading them all again for each file would take longer than most tests.
    isolate: false,
    // Only a guard against hangs. Speed is the benchmark's business.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        test: { name: "offline", include: ["test/**/*.test.ts"], exclude: ["test/install/**"] },
      },
      // These need the npm registry.
      { extends: true, test: { name: "install", include: ["test/install/*.test.ts"], testTimeout: 900_000 } },
    ],
  },
});
