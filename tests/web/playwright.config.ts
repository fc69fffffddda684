import { defineConfig } from "@playwright/test";
import { launchOptions } from "../../tools/designer/page/tests/chromium";

export default defineConfig({
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  timeout: 1_200_000,
  use: { launchOptions },
});
