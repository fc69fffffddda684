import { defineConfig } from "@playwright/test";
// shaders.sh puts the designer's file here.
import { launchOptions } from "./tests/chromium";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 1_800_000,
  expect: { timeout: 600_000 },
  reporter: "list",
  use: {
    launchOptions: {
      ...launchOptions,
      args: [
        ...launchOptions.args.filter((flag) => flag !== "--disable-gpu"),
        "--enable-unsafe-webgpu",
        "--use-webgpu-adapter=swiftshader",
        "--use-angle=swiftshader",
        "--use-vulkan=swiftshader",
        "--enable-features=Vulkan",
        // Compiling for a CPU can take longer than the browser expects of a GPU.
        "--disable-gpu-watchdog",
      ],
    },
  },
});
