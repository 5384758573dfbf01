import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{engine,src-main,src-renderer}/**/*.test.ts"],
    // One for each core. The default keeps a core back, which on two halves the speed.
    maxWorkers: "100%",
    // Only a guard against hanging: no test depends on how long it takes.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
