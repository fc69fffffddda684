import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  projects: [
    // The same tests over each transport, but for those that are tagged as only for the other.
    { name: "tests", testMatch: "*.test.ts", testIgnore: "site.test.ts", grepInvert: /@site/ },
    { name: "site", testMatch: "*.test.ts", testIgnore: "guards.test.ts", grepInvert: /@server/ },
    { name: "bench", testMatch: "*.bench.ts" },
    { name: "pictures", testMatch: "*.pictures.ts" },
  ],
  use: {
    viewport: { width: 1280, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions,
  },
});
