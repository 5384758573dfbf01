import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.mjs";

const folder = new URL("e2e/", import.meta.url);
const editorTests = readdirSync(folder).filter(
  (name) =>
    name.endsWith(".spec.ts") && /\btest\b.*support\/editor\.ts/.test(readFileSync(new URL(name, folder), "utf8")),
);

export default defineConfig({
  testDir: "e2e",
  // Software rendering already fills two cores.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: process.env.CI ? 60_000 : 12_000 },
  // The tests of the editor run again in the desktop app, and are listed as skipped where it cannot start.
  projects: [
    { name: "chromium", testIgnore: "desktop.spec.ts" },
    { name: "electron", testMatch: editorTests },
  ],
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: process.env.CI ? 60_000 : 15_000,
    launchOptions: launchOptions(),
    screenshot: "only-on-failure",
  },
});
