import { defineConfig } from "@playwright/test";
import { launchOptions } from "../../tools/designer/page/tests/chromium";

export default defineConfig({
  testMatch: "*.bench.ts",
  workers: 1,
  reporter: "list",
  timeout: 1_200_000,
  use: { launchOptions },
});
