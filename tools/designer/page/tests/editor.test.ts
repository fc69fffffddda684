import { setTimeout as sleep } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";
import { test, world } from "./designer";

function completions(page: Page) {
  return page.locator(".cm-tooltip-autocomplete .cm-completionLabel");
}

test("highlights, and marks errors while the last good picture stays @slow", async ({
  designer,
  page,
}) => {
  await designer.open();
  await expect(page.locator(".cm-content .token-builtin")).toHaveText([
    "fbm",
    "simplex",
    "cellular",
    "flat",
    "warp",
  ]);
  await expect(page.locator(".cm-content .token-option")).toHaveText(["edge", "max"]);
  const good = await designer.picture();

  await designer.setText(`# 🌋 é\n${world.replace("simplex", "simplx")}`);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("simplx");
  await expect(page.locator(".cm-content .token-comment").first()).toHaveText("# 🌋 é");
  await expect(designer.labelled("Problems")).toContainText("did you mean 'simplex'?line 6");
  await expect(page.getByRole("alert")).toContainText("last good picture");
  expect(await designer.picture()).toBe(good);
  await designer.drag(-50, 0);
  await designer.expectMap("--style biomes", 50, 0);
  await designer.press("Go to the origin");

  await designer.labelled("Problems").getByRole("button").click();
  await page.keyboard.insertText("perlin");
  await designer.settled();
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await designer.save();
  await designer.expectMap("--style biomes");
  expect(await designer.picture()).not.toBe(good);
});

test("completes functions, arguments, options and members, with help @slow", async ({
  designer,
  page,
  server,
}) => {
  server.write("parts.noise", "# Soft sand.\nlet dunes = simplex()\nlet _hidden = 1");
  const start = 'import rift\nimport "parts.noise"\nlet mine = 1\noutput o = ';
  await designer.open(start);
  await designer.labelled("Script").press("Control+End");
  const accept = async (typed: string, first: string): Promise<void> => {
    await page.keyboard.type(typed);
    await expect(completions(page).first()).toHaveText(first);
    // The list ignores keys for a moment after it changes.
    await page.waitForTimeout(150);
    await page.keyboard.press("Enter");
  };

  await page.keyboard.type("cellu");
  await expect(page.locator(".cm-completionInfo")).toContainText("Distances to the nearest");
  await accept("", "cellular");
  await accept("ret", "returns:");
  await expect(completions(page)).toHaveCount(10);
  await expect(page.getByRole("note")).toContainText("The distance to the nearest point");
  await accept("ed", "edge");
  await page.keyboard.press("End");
  await accept(" + min", "min");
  await page.keyboard.press("Control+z");
  await page.keyboard.type("e");
  await expect(completions(page).first()).toHaveText("mine");
  await page.keyboard.type(" + parts.");
  await expect(completions(page)).toHaveText(["dunes"]);
  await accept("", "dunes");
  await accept(" + rift.noise3", "noise3");
  await designer.expectText(
    `${start}cellular(returns: edge) + mine + parts.dunes + rift.noise3(q)`,
  );
});

test("explains what the pointer is on, and slides numbers @slow", async ({ designer, page }) => {
  await designer.open();
  const token = (text: string) =>
    page.locator(".cm-content").getByText(text, { exact: true }).last();
  const tooltip = page.locator(".cm-tooltip-hover");
  await token("fbm").hover();
  await expect(tooltip).toContainText("lacunarity: 2 The factor by which the frequency grows");
  await page.mouse.move(700, 20);
  await token("hills").hover();
  await expect(tooltip).toContainText("Rolling.");
  await expect(tooltip.locator("canvas")).toBeVisible();

  await page.mouse.move(700, 20);
  await expect(tooltip).toHaveCount(0);
  const { x = 0, y = 0 } = (await token("0.01").boundingBox()) ?? {};
  await page.mouse.move(x + 5, y + 5);
  await page.keyboard.down("Alt");
  await page.mouse.down();
  await page.mouse.move(x + 17, y + 5, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up("Alt");
  await designer.expectText(world.replace("0.01", "0.04"));

  await token("cellular").click();
  await expect(designer.labelled("returns")).toHaveValue("edge");
});

test("shows a script's names and messages as text", async ({ designer, page, server }) => {
  const markup = "<img class=planted src=x>";
  server.write(`${markup}.noise`, "let broken =");
  await designer.open(
    `# ${markup}\nlet a = x\nimport "${markup}.noise" as m\nimport "${markup}" as n\noutput o = a`,
  );
  await expect(designer.labelled("Problems")).toContainText(`cannot import '${markup}'`);
  await expect(designer.labelled("Problems")).toContainText(`${markup}.noise:1`);
  await expect(await designer.card("a")).toContainText(markup);
  await page.locator(".cm-lintRange-error").first().hover();
  await expect(page.locator(".cm-tooltip-lint")).toContainText(markup);
  await page.mouse.move(700, 20);
  await page.locator(".cm-content .token-field").first().hover();
  await expect(page.locator(".cm-tooltip-hover .declaration")).toContainText(markup);
  await expect(page.locator(".planted")).toHaveCount(0);
});

test("Enter after a whole name makes a line", async ({ designer, page }) => {
  await designer.open("let land = x\nlet landmass = y\noutput o = ");
  await designer.labelled("Script").press("Control+End");
  await page.keyboard.type("land");
  await expect(completions(page)).toHaveText(["land", "landmass"]);
  await page.waitForTimeout(150);
  await page.keyboard.press("Enter");
  await designer.expectText("let land = x\nlet landmass = y\noutput o = land\n");
});

test("completions come though the server answers late @slow @server", async ({
  designer,
  page,
}) => {
  await designer.open("output o = ");
  await page.route(/api\/(complete|analyze)$/, async (route) => {
    await sleep(700);
    await route.continue();
  });
  await designer.labelled("Script").press("Control+End");
  await page.keyboard.type("simpl", { delay: 200 });
  await expect(completions(page).first()).toHaveText("simplex");
  await designer.settled();
  await expect(completions(page).first()).toHaveText("simplex");

  // The answer to the typing has nothing to show, and is still on its way at Ctrl+Space.
  await page.keyboard.press("Control+a");
  await Promise.all([page.waitForRequest(/complete$/), page.keyboard.insertText("output o: ")]);
  await page.keyboard.press("Control+Space");
  await expect(completions(page).first()).toHaveText("f32");
  await page.unrouteAll({ behavior: "wait" });
});

test("Tab accepts within a completed call, and its bracket is typed over", async ({
  designer,
  page,
}) => {
  await designer.open("output o = ");
  await designer.labelled("Script").press("Control+End");
  for (const [typed, name] of [
    ["fb", "fbm"],
    ["perl", "perlin"],
  ] as const) {
    await page.keyboard.type(typed);
    await expect(completions(page).first()).toHaveText(name);
    await page.waitForTimeout(150);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type("0.1), 2) + 1");
  await designer.expectText("output o = fbm(perlin(0.1), 2) + 1");
});

test("the find panel looks like the rest of the page", async ({ designer, page }) => {
  await designer.open();
  await designer.labelled("Script").press("Control+f");
  const lookOf = (element: Element): string[] => {
    const { backgroundImage, backgroundColor, fontFamily, borderRadius } =
      getComputedStyle(element);
    return [backgroundImage, backgroundColor, fontFamily, borderRadius];
  };
  expect(await page.locator(".cm-search button[name=next]").evaluate(lookOf)).toEqual(
    await page.getByRole("button", { name: "Examples" }).evaluate(lookOf),
  );
  await page.keyboard.type("hills");
  await expect(page.locator(".cm-searchMatch")).toHaveCount(3);
});
