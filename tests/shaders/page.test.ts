import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { exported, inRepository, open } from "./support";

const files = Object.fromEntries(
  ["index.html", "plume.js"].map((name) => [
    name,
    readFileSync(inRepository(`examples/plume/${name}`), "utf8"),
  ]),
);

/** The red of each pixel that the page shows at this time. */
async function frame(page: Page, seconds: number): Promise<number[]> {
  await page.getByRole("slider").fill(`${seconds}`);
  await expect(page.locator("output")).toHaveText(`${seconds.toFixed(2)} s`);
  const picture = await page.locator("canvas").screenshot();
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(100, 160).getContext("2d");
      context?.drawImage(image, 0, 0, 100, 160);
      return [...(context?.getImageData(0, 0, 100, 160).data ?? [])].filter((_, i) => i % 4 === 0);
    },
    [...picture],
  );
}

function distance(a: number[], b: number[]): number {
  return a.reduce((sum, value, i) => sum + Math.abs(value - (b[i] ?? NaN)), 0) / a.length;
}

test("the page says what is missing", async ({ page }) => {
  await open(page, files);
  await expect(page.locator("p")).toContainText("plume.wgsl is missing");
});

test("the plume loops without a seam @slow", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, { ...files, "plume.wgsl": exported("examples/plume.noise", "plume.wgsl") });
  const start = await frame(page, 0);
  const step = distance(start, await frame(page, 0.02));
  const middle = await frame(page, 2);
  if (process.env.NOISEC_SCREENSHOT) await page.screenshot({ path: process.env.NOISEC_SCREENSHOT });

  expect(Math.max(...start)).toBeGreaterThan(150);
  expect(distance(start, middle)).toBeGreaterThan(3 * step);
  // The last step of the loop is no larger than any other.
  expect(distance(await frame(page, 3.98), start)).toBeLessThan(1.5 * step);
  expect(distance(await frame(page, 4), start)).toBe(0);
});
