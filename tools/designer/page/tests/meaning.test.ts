// No control breaks a script, or changes more than it says.

import { execFileSync } from "node:child_process";
import { expect, type Locator } from "@playwright/test";
import { type Designer, test, world } from "./designer";
import { noisec } from "./server";

async function endsOf(slider: Locator): Promise<number[]> {
  return [Number(await slider.getAttribute("min")), Number(await slider.getAttribute("max"))];
}

async function floats(designer: Designer, options: string): Promise<number[]> {
  await designer.save();
  return [...new Float32Array(new Uint8Array(designer.server.rendered("f32", options)).buffer)];
}

test("a slider gives a script's own function what that can use", async ({ designer }) => {
  const script = (count: number): string =>
    `fn rough(count, gain = 0.5) = fbm(simplex(), count, gain: gain)\noutput o = rough(${count})\n`;
  await designer.open(script(3));
  const card = await designer.card("o");
  const count = designer.labelled("count", card);
  await count.press("ArrowRight");
  await designer.expectText(script(4));
  await count.press("Home");
  await designer.expectText(script(1));
  await expect(designer.labelled("gain value", card)).toHaveValue("0.5");
});

test("the arguments of a module's function are shown as they are given", async ({ designer }) => {
  await designer.open("import rift\nparam time = 1\noutput o = rift.wrap(time, 4) + x\n");
  const boxes = designer.labelled("rift.wrap").getByRole("textbox");
  await expect(boxes.first()).toHaveValue("time");
  await expect(boxes.last()).toHaveValue("4");
});

test("a step can be added though a parameter hides its name, and abs can be removed", async ({
  designer,
}) => {
  const script = "param scale = 2\noutput o = scale * x\n";
  await designer.open(script);
  const card = await designer.card("o");
  await designer.pick("Add a step", "abs", card);
  await designer.expectText("param scale = 2\noutput o = abs(scale * x)\n");
  await designer.press("Remove abs", card);
  await designer.expectText(script);

  await designer.pick("Add a step", "scale", card);
  expect(await designer.text()).toContain("param scale = 2\n");
  expect(await floats(designer, "--size 3x1")).toEqual([0, 1, 2]);
});

for (const [shape, script] of [
  ["around it", "output o = flat(simplex())\n"],
  ["in what it reads", "let land = flat(simplex())\noutput o = 2 * land\n"],
] as const) {
  test(`steps and layers keep a field flat, with flat ${shape} @slow`, async ({ designer }) => {
    await designer.open(script);
    const before = await floats(designer, "--size 16x16 --step 9");
    await designer.pick("Add a step", "warp", await designer.card("o"));
    await designer.pick("Add a layer", "hills");
    const map = await floats(designer, "--size 16x16 --step 9");
    expect(map).not.toEqual(before);
    expect(await floats(designer, "--size 16x1x16 --step 9 --start 0,5,0")).toEqual(map);
  });
}

test("steps and layers keep a texture repeating @slow", async ({ designer }) => {
  await designer.open("let stones = tile(cellular(1 / 16), x: 64, y: 64)\noutput o = 1 - stones\n");
  await designer.pick("Add a step", "warp", await designer.card("o"));
  await designer.pick("Add a layer", "perlin");
  expect(await designer.text()).toMatch(/warp.*perlin/s);
  const first = await floats(designer, "--size 16x16");
  const next = await floats(designer, "--size 16x16 --start 64,128");
  expect(Math.max(...first.map((value, i) => Math.abs(value - (next[i] ?? 9))))).toBeLessThan(1e-4);
});

test("any field can get layers, though another has a stack", async ({ designer }) => {
  await designer.open();
  await designer.choose("Output", "rocks");
  await designer.pick("Add a layer", "value", designer.labelled("Layers of rocks"));
  expect(await designer.text()).toMatch(
    /let rocks = stack {\n {4}layer base = cellular.*\n {4}layer detail = value/,
  );
  await expect(designer.labelled("Layers of ground")).toBeVisible();
});

test("a box takes one value, and brackets it where it must", async ({ designer, page }) => {
  const script = "output o = 200 * fbm(simplex(), gain: 0.5)\n";
  await designer.open(script);
  for (const [typed, cause] of [
    ["0,6", "a number has a point, as in 0.6"],
    ["0.7 # more", "takes no comment"],
    ["0.7, lacunarity: 3", "expected one value"],
    ["0.7) + (1", "expected one value"],
    ["gian", "Not changed"],
  ] as const) {
    await designer.enter("gain value", typed);
    await designer.expectNotice(cause);
    expect(await designer.text()).toBe(script);
  }
  await page.keyboard.press("Escape");
  await designer.enter("◻ * fbm(…) value", "200 + 20");
  await designer.expectText(script.replace("200", "(200 + 20)"));
});

test("a comment stays with its own layer or parameter @slow", async ({ designer }) => {
  const a = "    # About a.\n    layer a = simplex(0.5)  # Beside a.\n";
  const b = "    # About b.\n    layer b = y  # Beside b.\n";
  const head = "# Of the script.\n\n# About k.\nparam k = 1  # Beside k.\n";
  const script = (top: string, layers: string): string =>
    `${top}\n# About o.\noutput o = k * stack {\n${layers}}\n`;
  await designer.open(script(head, a + b));
  await designer.labelled("Move a").press("ArrowDown");
  await designer.expectText(script(head, b + a));
  await designer.press("Remove b");
  await designer.expectText(script(head, a));
  await designer.press("Make frequency a parameter", await designer.card("Layer a"));
  await designer.expectText(
    script(`${head}param a_frequency = 0.5 in [0.0001, 1]\n`, a.replace("0.5", "a_frequency")),
  );
});

test("arrow keys add no layer, and a double click removes one", async ({ designer, page }) => {
  await designer.open();
  await designer.labelled("Add a layer").focus();
  for (const key of ["ArrowDown", "ArrowUp", "Enter", "ArrowDown"]) await page.keyboard.press(key);
  await expect(page.getByRole("menuitem", { name: "ridges" })).toBeFocused();
  await page.keyboard.press("Escape");
  await designer.labelled("Remove base").dblclick({ delay: 150 });
  await designer.expectText(world.replace(/ +# The bed.\n.*\n/, ""));
});

test("sliders, splines and parameters take their scale from the field @slow", async ({
  designer,
}) => {
  await designer.open("output o = 300 * simplex() + 0\n");
  const slider = designer.labelled("simplex(…) + ◻");
  await expect.poll(() => endsOf(slider)).toEqual([-500, 500]);
  await designer.press("Make simplex(…) + ◻ a parameter");
  await designer.expectText(
    "param o_amount = 0 in [-500, 500]\n\noutput o = 300 * simplex() + o_amount\n",
  );

  await designer.pick("Add a step", "spline", await designer.card("o"));
  const knots = JSON.parse(/knots: (\[.*?\])/.exec(await designer.text())?.[1] ?? "");
  expect(knots[0]).toBeLessThan(-200);
  expect(knots[2]).toBeGreaterThan(200);
});

test("layers and parameters are renamed and removed, and the map stays @slow", async ({
  designer,
  page,
}) => {
  await designer.open();
  const picture = await designer.picture();
  await designer.enter("name", "sea", await designer.card("Layer rough"));
  await designer.expectNotice("the name 'sea' is in use");
  await designer.enter("name", "stones", designer.labelled("Layer rough"));
  let text = world.replace("layer rough", "layer stones");
  await designer.expectText(text);

  await designer.press("Rename height");
  await designer.enter("Name of height", "hills");
  await designer.expectNotice("the name 'hills' is in use");
  await designer.enter("Name of height", "rise");
  text = text.replaceAll("height", "rise");
  await designer.expectText(text);

  await designer.press("Remove rise");
  await designer.expectText(
    text.replace(/param rise.*/, "").replace("amplitude: rise", "amplitude: 40"),
  );
  await expect(page.getByRole("slider", { name: "rise" })).toHaveCount(0);
  expect(await designer.picture()).toBe(picture);
});

test("edits keep the formatter's layout @slow", async ({ designer, server }) => {
  await designer.open();
  const card = await designer.card("hills");
  for (const step of ["warp", "spline", "terrace", "ridged"])
    await designer.pick("Add a step", step, card);
  await designer.pick("Add a layer", "ridges");
  await designer.press("Make lacunarity a parameter", designer.labelled("fbm", card));
  await designer.press("Remove terrace", card);
  await designer.save();
  expect(await designer.text()).toContain("let hills = ridged(\n");
  execFileSync(noisec, ["format", "--check", server.path("world.noise")]);
});
