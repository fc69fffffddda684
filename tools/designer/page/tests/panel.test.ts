import { expect } from "@playwright/test";
import { type Designer, test, world } from "./designer";
import { example, exampleNames } from "./server";

const base = "    # The bed.\n    layer base = hills with amplitude: height\n";
const rough = "    layer rough = warp(rocks) with amplitude: 3, feature_size: 10  # Fine.\n";
const sea = "    layer sea = 0 with blend: max, enabled: flooded\n";

test("a parameter's control rewrites its default, and a drag undoes as one @slow", async ({
  designer,
  page,
}) => {
  await designer.open();
  const slider = page.getByRole("slider", { name: "height" });
  const { x = 0, y = 0, width = 0 } = (await slider.boundingBox()) ?? {};
  await page.mouse.move(x + 0.4 * width, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width + 10, y + 5, { steps: 8 });
  await page.mouse.up();
  await designer.expectText(world.replace("= 40", "= 100"));
  await designer.expectMap("--style biomes --set height=100");
  await page.keyboard.press("Control+z");
  await designer.expectText(world);

  await page.getByRole("checkbox", { name: "flooded" }).click();
  await designer.enter("height value", "12.5");
  await designer.expectText(world.replace("= 40", "= 12.5").replace("= false", "= true"));
  await designer.expectMap("--style biomes --set height=12.5 --set flooded=true");

  await designer.setText(world.replace("= 40", "= 7"));
  await expect(slider).toHaveValue("7");
});

test("every argument of a source, a fractal and a warp can be edited @slow", async ({
  designer,
  page,
}) => {
  await designer.open();
  let text = world;
  const expectChange = (from: string, to: string) => {
    text = text.replace(from, to);
    return designer.expectText(text);
  };
  const hills = await designer.card("hills");
  await expect(hills.getByRole("slider")).toHaveCount(6);
  await designer.labelled("frequency", hills).fill("-3");
  await expectChange("simplex(0.01)", "simplex(0.001)");
  for (const gain of ["0.6", "0.7", "0.8"]) await designer.labelled("gain", hills).fill(gain);
  await expectChange("octaves: 5)", "octaves: 5, gain: 0.8)");
  await designer.enter("octaves value", "2 + 1", hills);
  await expectChange("octaves: 5", "octaves: 2 + 1");
  await designer.press("Reset octaves", hills);
  await expectChange(" octaves: 2 + 1,", "");
  await designer.press("Make gain a parameter", hills);
  text = text.replace("gain: 0.8", "gain: hills_gain");
  await expectChange("= false\n", "= false\nparam hills_gain = 0.8 in [0, 1]\n");

  await designer.labelled("lacunarity value", hills).fill("2 +");
  await page.keyboard.press("Enter");
  await expect(designer.labelled("lacunarity value", hills)).toHaveAttribute(
    "aria-invalid",
    "true",
  );
  await expect(page.locator(".notice")).toContainText("expected");
  expect(await designer.text()).toBe(text);

  const rocks = await designer.card("rocks");
  await designer.choose("returns", "f2", rocks);
  await expectChange("returns: edge", "returns: f2");
  await designer.choose("Kind", "perlin", rocks);
  await expectChange("cellular(frequency: 0.1, returns: f2)", "perlin(frequency: 0.1)");
  await designer.pick("Add a step", "ridged", rocks);
  await expectChange("perlin(frequency: 0.1)", "ridged(perlin(frequency: 0.1), octaves: 4)");

  const layer = await designer.card("Layer rough");
  await designer.choose("mode", "independent", layer);
  await expectChange("warp(rocks)", "warp(rocks, mode: independent)");
  await designer.choose("blend", "subtract", layer);
  text = text.replace("feature_size: 10", "feature_size: 10, blend: subtract");
  await expectChange("independent) with", "independent)\n        with");
  await designer.enter("offset value", "3 * white()", layer);
  await designer.labelled("seed", designer.labelled("white", layer)).fill("4");
  await expectChange("blend: subtract", "blend: subtract, offset: 3 * white(seed: 4)");
  await designer.press("Remove warp", layer);
  await expectChange("warp(rocks, mode: independent)", "rocks");
  await designer.enter("◻ value", "-2", await designer.card("Layer sea"));
  await expectChange("sea = 0", "sea = -2");
  await designer.save();
  await designer.expectMap("--style biomes");
});

test("layers are muted, moved, added and removed, and comments are kept @slow", async ({
  designer,
  page,
}) => {
  await designer.open();
  const whole = await designer.picture();
  await designer.press("Mute rough");
  await designer.expectText(world.replace("size: 10", "size: 10, enabled: false"));
  expect(await designer.picture()).not.toBe(whole);
  await designer.press("Mute sea");
  await designer.press("Mute rough");
  await designer.expectText(world.replace("enabled: flooded", "enabled: false and flooded"));
  await designer.press("Mute sea");
  await designer.expectText(world);

  await designer.labelled("Move base").dragTo(designer.labelled("Layer sea"));
  await designer.expectText(world.replace(base + rough + sea, rough + sea + base));
  await designer.labelled("Move base").press("ArrowUp");
  await designer.expectText(world.replace(base + rough, rough + base));
  await designer.press("Remove sea");
  await designer.press("Remove rough");

  await designer.expectText(world.replace(base + rough + sea, base));
  await expect(page.getByRole("button", { name: "Remove base" })).toBeDisabled();

  await designer.pick("Add a layer", "ridges");
  await expect(
    designer.labelled("Layer ridges").getByLabel("ridged", { exact: true }),
  ).toBeVisible();
  expect(await designer.text()).toMatch(
    /height\n {4}layer ridges = ridged\(simplex\(frequency: 0.015, seed: 1\), octaves: 4\) with amplitude: \d+\n}\)/,
  );
});

test("edits keep a script whole in any layout @slow", async ({ designer }) => {
  await designer.open(
    "2 * stack { layer a = (x), # One.\n layer b = y with enabled: x < 0 or y < 0 }",
  );
  await designer.press("Mute b");
  await designer.labelled("Move a").press("ArrowDown");
  await designer.expectText(
    "2 * stack { layer b = y with enabled: false and (x < 0 or y < 0)\n layer a = (x), # One.\n  }",
  );
  await designer.press("Mute b");
  await designer.press("Mute a");
  await designer.expectText(
    "2 * stack { layer b = y with enabled: x < 0 or y < 0\n layer a = (x) with enabled: false, # One.\n  }",
  );

  await designer.setText(
    "output o = 2 * warp(x + y,  # Why.\n    seed: 1)\nlet c = cellular(jitter: 1,  # Wild.\n    seed: 2,)",
  );
  await designer.press("Remove warp", await designer.card("o"));
  await designer.press("Reset jitter", await designer.card("c"));
  await designer.press("Reset seed", await designer.card("c"));
  await designer.expectText(
    "output o = 2 * (x + y  # Why.\n    )\nlet c = cellular(  # Wild.\n    )",
  );
  await expect(designer.labelled("Problems")).toBeEmpty();
});

test("a spline is shaped on its curve @slow", async ({ designer, page }) => {
  const script = (lists: string): string => `output o = spline(simplex(), ${lists})`;
  const original = script("[-1, 0, 1], [0, 4, 10]");
  await designer.open(original);
  const curve = page.locator(".curve");
  const knots = curve.locator(".knot");
  await knots.nth(1).dragTo(knots.nth(2));
  await designer.expectText(script("[-1, 0.99, 1], [0, 10, 10]"));
  await designer.press("Undo");
  await designer.expectText(original);

  await knots.nth(1).dblclick();
  await designer.expectText(script("[-1, 1], [0, 10]"));
  await curve.dblclick();
  await expect
    .poll(() => designer.text())
    .toMatch(/\[-1, -?0[.\d]*, 1\], \[0, [45][.\d]*, 10\]\)$/);
  await knots.nth(1).click();
  await curve.locator(".handle").last().dragTo(knots.nth(2));
  await expect.poll(() => designer.text()).toMatch(/, slopes: \[0, [45][.\d]*, 0\]\)$/);
});

test("a field without a stack gets one with its first added layer", async ({ designer }) => {
  await designer.open("output o = flat(simplex())");
  await designer.pick("Add a layer", "cellular");
  await designer.expectText(`output o = flat(stack {
    layer base = simplex()
    layer detail = cellular(frequency: 0.015, seed: 1) with amplitude: 0.2
})`);
});

test("any field, layer or call can be seen alone @slow", async ({ designer, page }) => {
  await designer.open();
  await designer.choose("Output", "rocks");
  await designer.expectMap("--style biomes --field rocks");
  await designer.press("Show hills");
  await expect(designer.labelled("Output")).toHaveValue("hills");
  await designer.expectMap("--style biomes --field hills");

  await designer.press("Show rough alone");
  await expect(designer.labelled("Stage")).toContainText("Only rough of ground");
  const alone = await designer.values();
  await designer.setText(`${world}\noutput alone = warp(rocks) * 3`);
  await designer.save();
  expect(
    alone.equals(designer.server.rendered("f32", `${await designer.grid()} --field alone`)),
  ).toBe(true);
  await designer.press("Show the whole field");
  await designer.expectMap("--style biomes --field hills");

  const greys = (canvas: HTMLCanvasElement) =>
    new Set(canvas.getContext("2d")?.getImageData(0, 0, 64, 64).data).size;
  await expect
    .poll(() => page.locator('[aria-label="Layer base"] canvas').evaluate(greys))
    .toBeGreaterThan(100);
});

test("the seed is typed or rolled @slow", async ({ designer, page }) => {
  await designer.open(world, "--seed", "7", "--field", "hills");
  await designer.expectMap("--style biomes --seed 7 --field hills");
  await designer.enter("Seed", "-1");
  await expect(designer.labelled("Seed")).toHaveValue("18446744073709551615");
  await designer.expectMap("--style biomes --seed 18446744073709551615 --field hills");
  await designer.enter("Seed", "18446744073709551616");
  await expect(page.locator(".notice")).toContainText("is not a seed");
  await designer.press("Roll a seed");
  await expect(designer.labelled("Seed")).toHaveValue(/^\d{1,10}$/);
  await designer.expectMap(
    `--style biomes --seed ${await designer.labelled("Seed").inputValue()} --field hills`,
  );
});

async function expectExampleToLoad(designer: Designer, name: string): Promise<void> {
  await designer.loadExample(name);
  await designer.save();
  expect(`${designer.server.read()}`).toBe(example(name));
  await expect(designer.page.getByRole("alert")).toHaveCount(0);
}

test("an example is a starting point, which can be undone @slow", async ({ designer }) => {
  await designer.open();
  await expectExampleToLoad(designer, "texture");
  await designer.expectMap("--style gray");
  await designer.press("Undo");
  await designer.expectText(world);
});

test("every example can be loaded @slow", async ({ designer }) => {
  await designer.open();
  expect(exampleNames()).toContain("planet");
  for (const name of exampleNames()) await expectExampleToLoad(designer, name);
});
