import { chmodSync, existsSync, linkSync, readdirSync, rmSync, statSync } from "node:fs";
import { expect } from "@playwright/test";
import { test, world } from "./designer";

test("a save replaces the script whole, in the file's own manner @server", async ({
  designer,
  server,
}) => {
  const windows = (text: string): string => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  await designer.open(windows(world));
  chmodSync(server.path("world.noise"), 0o640);
  linkSync(server.path("world.noise"), server.path("../earlier"));
  await designer.enter("height value", "9");
  const edited = world.replace("= 40", "= 9");
  await designer.expectText(edited);
  expect(`${server.read()}`).toBe(windows(world));

  await designer.press("Save");
  await expect.poll(() => `${server.read()}`).toBe(windows(edited));
  // Another name for the old file still has the old text, so it was not written in place.
  expect(`${server.read("../earlier")}`).toBe(windows(world));
  expect(statSync(server.path("world.noise")).mode & 0o777).toBe(0o640);
  expect(readdirSync(server.folder)).toEqual(["world.noise"]);
});

test("a script that does not exist is made by the first save @server", async ({
  designer,
  server,
  page,
}) => {
  await designer.open(null);
  expect(existsSync(server.path("world.noise"))).toBe(false);
  await designer.save();
  await designer.expectMap("--style biomes");

  const text = await designer.text();
  rmSync(server.path("world.noise"));
  await expect(page.getByText("unsaved", { exact: true })).toBeVisible();
  await designer.save();
  expect(`${server.read()}`).toBe(text);
});

test("changes on disk are taken in, and unsaved edits are kept @slow @server", async ({
  designer,
  server,
  page,
}) => {
  await designer.open();
  const first = world.replace("octaves: 5", "octaves: 2");
  server.write("world.noise", first);
  await designer.expectText(first);
  await designer.expectMap("--style biomes");

  await designer.enter("height value", "9");
  const second = first.replace("ground - y", "ground - 2 * y");
  server.write("world.noise", second);
  const mine = second.replace("= 40", "= 9");
  await designer.expectText(mine);
  await page.reload();
  await designer.expectText(mine);

  const theirs = second.replace("= 40", "= 77");
  server.write("world.noise", theirs);
  await expect(page.getByRole("alert")).toContainText("changed on disk");
  await designer.press("Save");
  await expect(page.locator(".notice")).toContainText("Not saved");
  expect([await designer.text(), `${server.read()}`]).toEqual([mine, theirs]);
  await designer.press("Take the file's");
  await designer.expectText(theirs);
  await designer.press("Undo");
  await designer.expectText(mine);

  server.write("world.noise", second.replace("= 40", "= 78"));
  await designer.press("Keep mine");
  await designer.save();
  expect(`${server.read()}`).toBe(mine);
});

test("a change to an imported script redraws @slow @server", async ({ designer, server }) => {
  server.write("parts/a.noise", "param size = 2 in [1, 4]\nlet shape = size * simplex()");
  await designer.open('import "parts/a.noise"\noutput o = a.shape');
  await expect(designer.labelled("a.size")).toBeDisabled();
  const before = await designer.picture();
  server.write("parts/a.noise", "let shape = perlin()");
  await expect.poll(() => designer.picture()).not.toBe(before);
  await designer.expectMap("--style biomes");
});

test("only the lines that clash are settled @slow @server", async ({ designer, server, page }) => {
  const script = (first: number, second: number, last: number): string =>
    `# Three parts.\n\nparam a = ${first}\n\nparam b = ${second}\n${"\n".repeat(16)}output o = a + b + ${last} * x\n`;
  await designer.open(script(1, 1, 1));
  await designer.setText(script(2, 2, 1));
  server.write("world.noise", script(3, 3, 3));
  const clashes = page.getByRole("alert").getByRole("listitem");
  await expect(clashes).toHaveText([
    /Line 3.*param a = 2.*param a = 3/,
    /Line 5.*param b = 2.*param b = 3/,
  ]);
  await designer.expectText(script(2, 2, 3));

  await designer.press("Keep mine", clashes.first());
  await expect(clashes).toHaveText([/Line 5/]);
  await designer.press("Take the file's");
  await designer.save();
  expect(`${server.read()}`).toBe(script(2, 3, 3));
});

test("a change on disk leaves the cursor and Undo alone @server", async ({
  designer,
  server,
  page,
}) => {
  await designer.open("let a = 1\nlet b = 2\noutput o = a + b");
  await designer.labelled("Script").press("Control+Home");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  await page.keyboard.type("5");
  server.write("world.noise", "# New.\nlet a = 1000\nlet b = 2\noutput o = a * b");
  const withB = (b: string): string => `# New.\nlet a = 1000\nlet b = ${b}\noutput o = a * b`;
  await designer.expectText(withB("25"));
  await page.keyboard.type("7");
  await designer.expectText(withB("257"));
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+z");
  await designer.expectText(withB("2"));
});

test("a file that is deleted and written again is no clash @slow @server", async ({
  designer,
  server,
  page,
}) => {
  await designer.open();
  await designer.enter("height value", "9");
  rmSync(server.path("world.noise"));
  // That button is there only while the page knows of a file.
  await expect(designer.labelled("Go back to the file")).toBeHidden();
  server.write("world.noise", world.replace("ground - y", "y - ground"));
  await designer.expectText(world.replace("ground - y", "y - ground").replace("= 40", "= 9"));
  await expect(page.getByRole("alert")).toHaveCount(0);
  await designer.save();
});

test("Ctrl+S in a value box saves that value, or says why not", async ({
  designer,
  server,
  page,
}) => {
  await designer.open();
  await designer.labelled("height value").fill("7");
  await designer.pressSave();
  await designer.expectNotice("Saved");
  expect(`${server.read()}`).toBe(world.replace("= 40", "= 7"));

  await designer.labelled("height value").fill("8 +");
  await page.keyboard.press("Control+s");
  await designer.expectNotice("Not saved");
  expect(`${server.read()}`).toBe(world.replace("= 40", "= 7"));
});
