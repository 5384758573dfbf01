import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.mjs";

export default defineConfig({
  testDir: "e2e",
  // Software rendering already fills two cores.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: process.env.CI ? 60_000 : 12_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: process.env.CI ? 60_000 : 15_000,
    launchOptions: launchOptions(),
    screenshot: "only-on-failure",
  },
});
