// What the page shows can be read, and is true.

import { expect } from "@playwright/test";
import { test } from "./designer";

for (const [width, height] of [
  [1280, 800],
  [1024, 768],
] as const) {
  test(`at ${width} × ${height} no number or button is cut off @slow`, async ({
    designer,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await designer.open("output o = 1000.25 + 0.1 * simplex(frequency: 0.00125)\n");
    await designer.enter("Spacing value", "0.00125");
    await designer.enter("Range", "1000.15, 1000.35");
    await expect(designer.labelled("Range")).toHaveValue("1000.15, 1000.35");
    // This brings out one more button.
    await designer.enter("frequency value", "0.000125");
    for (const view of ["map", "terrain", "voxels", "slice", "globe"] as const) {
      await designer.show(view);
      const cutOff = await page.evaluate(() => {
        const controls = document.querySelectorAll(
          ":is(.header, .toolbar, .dock) :is(button, input, select):not([role=menuitem], [hidden]), .panel .box",
        );
        return [...controls].flatMap((control) => {
          const { left, right, top, bottom } = control.getBoundingClientRect();
          const isSeen = [left + 3, right - 3].every((x) =>
            document.elementsFromPoint(x, (top + bottom) / 2).includes(control),
          );
          return isSeen && control.scrollWidth <= control.clientWidth + 1
            ? []
            : [control.ariaLabel ?? control.textContent];
        });
      });
      expect(cutOff, view).toEqual([]);
    }
  });
}

test("a narrow range of values has the digits that it needs", async ({ designer }) => {
  await designer.open("output o = 1000.25 + 0.1 * sign(x)");
  await expect(designer.labelled("Values")).toHaveText("1000.15 to 1000.35");
});

test("there is water only where there is a sea level", async ({ designer }) => {
  await designer.open("simplex()");
  await expect(designer.labelled("Shares")).toContainText("water");
  await designer.choose("Style", "height");
  await expect(designer.labelled("Sea level value")).toHaveValue("none");
  await expect(designer.labelled("Shares")).toBeEmpty();
  await designer.enter("Sea level value", "0");
  await expect(designer.labelled("Shares")).toContainText("water 0.0%");
});

test("the histogram counts the values in view", async ({ designer }) => {
  await designer.open("output o = if x < 0 then -3 else if y < 0 then 0.01 else 5");
  const bars = designer.labelled("Histogram").locator("title").filter({ hasNotText: ": 0.00%" });
  await expect(bars).toHaveText([/^-3 to .*: 50.00%/, /^0 to .*: 25.00%/, / to 5: 25.00%/]);
  await designer.enter("Centre", "10000, 0");
  await expect(bars).toHaveText([/^0.01 to .*: 50.00%/, / to 5: 50.00%/]);
});

test("PNG saves the true picture during Animate @slow", async ({ designer, page }) => {
  await designer.open("fbm(fbm(cellular(), octaves: 8), octaves: 8)");
  await designer.press("Animate");
  await expect(designer.labelled("Centre")).not.toHaveValue("0, 0");
  const { png } = await designer.download();
  const { width, height } = await designer.stage();
  expect(await designer.picture(png)).toContain(`${width}x${height} `);
  await expect(page.getByRole("button", { name: "Animate" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
});

test("PNG saves nothing after erosion was refused", async ({ designer, page }) => {
  await designer.open("simplex()");
  await designer.enter("Erosion value", "100000");
  let hasSaved = false;
  page.on("download", () => {
    hasSaved = true;
  });
  await designer.press("PNG");
  await designer.expectNotice("No PNG");
  expect(hasSaved).toBe(false);
});

test("the island example shows an island @slow", async ({ designer }) => {
  await designer.open();
  await designer.loadExample("island");
  const { width, height } = await designer.stage();
  const heights = new Float32Array(new Uint8Array(await designer.values()).buffer);
  const isOnRim = (i: number): boolean =>
    i < width || i >= width * (height - 1) || (i + 1) % width < 2;
  const rim = heights.filter((_, i) => isOnRim(i));
  expect(rim.filter((each) => each > 0).length).toBeLessThan(0.03 * rim.length);
  expect(heights.filter((each) => each > 0).length).toBeGreaterThan(0.15 * heights.length);
});
