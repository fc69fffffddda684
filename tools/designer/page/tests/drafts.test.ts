// Unsaved edits outlive the page, the server and the browser.

import { expect } from "@playwright/test";
import { Designer, test, world } from "./designer";
import { example } from "./server";

const edited = world.replace("= 40", "= 9");

test("edits come back after a restart, with what Undo knew", async ({ designer, server }) => {
  await designer.open();
  await designer.enter("height value", "9");
  await designer.restart();
  await designer.expectText(edited);
  await designer.expectNotice("unsaved edits are back");
  expect(`${server.read()}`).toBe(world);
  await designer.press("Undo");
  await designer.expectText(world);
});

test("they come back in another browser, and take in what the file gained @slow @server", async ({
  designer,
  server,
  page,
  browser,
}) => {
  await designer.open();
  await Promise.all([page.waitForResponse(/api\/draft$/), designer.enter("height value", "9")]);
  await server.stop();
  await server.start(world.replace("ground - y", "y - ground"));
  const other = new Designer(await browser.newPage(), server);
  await other.page.goto(server.url);
  await other.expectText(edited.replace("ground - y", "y - ground"));
  await other.page.close();
});

test("what is typed while the server is stopped is kept, and is not called wrong @slow @server", async ({
  designer,
  server,
  page,
}) => {
  await designer.open();
  await server.stop();
  await expect(page.locator(".banner")).toContainText("has stopped");
  await designer.setText("perlin()");
  await designer.press("Save");
  await designer.expectNotice("Not saved");
  await expect(designer.labelled("Stage")).not.toContainText("has errors");
  await expect(designer.labelled("Problems")).toBeEmpty();
  await designer.restart();
  await designer.expectText("perlin()");
});

test("a draft that was saved or given up does not come back @slow @server", async ({
  designer,
  server,
  page,
}) => {
  await designer.open();
  for (const button of ["Go back to the file", "Save"]) {
    await Promise.all([page.waitForResponse(/api\/draft$/), designer.enter("height value", "9")]);
    await Promise.all([page.waitForResponse(/api\/draft$/), designer.press(button)]);
    server.write("world.noise", world.replace("= 40", "= 41"));
    await designer.restart();
    expect(await designer.text()).toBe(world.replace("= 40", "= 41"));
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("after an example and a reload, Undo brings back the script and its view @slow", async ({
  designer,
  page,
}) => {
  await designer.open();
  await designer.enter("height value", "9");
  await designer.enter("Spacing value", "3");
  const picture = await designer.picture();
  await designer.loadExample("texture");
  await page.reload();
  await designer.settled();
  await expect(designer.labelled("Style")).toHaveValue("gray");

  await designer.press("Undo");
  await designer.expectText(edited);
  await expect(designer.labelled("Spacing value")).toHaveValue("3");
  expect(await designer.picture()).toBe(picture);
  await designer.press("Redo");
  await expect(designer.labelled("Style")).toHaveValue("gray");
  await designer.save();
  expect(`${designer.server.read()}`).toBe(example("texture"));
});
