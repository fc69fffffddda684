// Takes the screenshots in docs/images.

import { join } from "node:path";
import { Designer, test } from "./designer";
import { example, sourceFolder } from "./server";

test("pictures", async ({ page, server }) => {
  const designer = new Designer(page, server);
  const shoot = async (name: string): Promise<void> => {
    await designer.settled();
    // For the thumbnails and the JIT.
    await page.waitForTimeout(4000);
    await page.screenshot({ path: join(sourceFolder, "docs", "images", `${name}.png`) });
  };
  await designer.open(example("terrain"));
  await page.mouse.move(620, 330);
  await shoot("designer");

  await designer.labelled("land").locator(".opener").click();
  await (await designer.card("profile")).locator(".knot").nth(2).click();
  await designer.enter("Erosion value", "20");
  await designer.show("terrain");
  await shoot("designer_terrain");

  await designer.press("Examples");
  await designer.press("voxels", page.getByRole("dialog"));
  await designer.card("Layer desert");
  await shoot("designer_voxels");
});
