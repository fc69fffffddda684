import { expect } from "@playwright/test";
import { type Designer, test, world } from "./designer";
import { example } from "./server";

async function expectValues(designer: Designer, options: string): Promise<void> {
  expect((await designer.values()).equals(designer.server.rendered("f32", options))).toBe(true);
}

test("the map's values and pixels are those of noisec render @slow", async ({
  designer,
  server,
}) => {
  await designer.open(example("landscape"));
  const grid = await designer.grid();
  await expectValues(designer, grid);
  for (const style of ["gray", "slope", "height", "biomes"]) {
    await designer.choose("Style", style);
    await designer.expectMap(`--style ${style}`);
  }
  await designer.labelled("Sea level").fill("0.55");
  await designer.labelled("Relief").fill("2");
  await designer.enter("Range", "0.1, 0.9");
  await designer.labelled("Erosion").fill("4");
  const look = "--sea-level 0.55 --range 0.1,0.9 --erode 4";
  await designer.expectMap(`--style biomes --relief 2 ${look}`);
  await expectValues(designer, `${grid} --erode 4`);

  const { x, y } = await designer.stage();
  await designer.page.mouse.move(x + 7, y);
  const readout = designer.labelled("Value under the pointer").locator("b");
  const eroded = server.read("../rendered.f32").readFloatLE(4 * 7);
  await expect.poll(async () => Math.fround(Number(await readout.textContent()))).toBe(eroded);

  const statistics = server.render(`${grid} ${look} --stats`);
  for (const kind of ["water", "land", "mountain"]) {
    const share = Number(new RegExp(`${kind}\\D+([\\d.]+)`).exec(statistics)?.[1]);
    await expect(designer.labelled("Shares")).toContainText(`${kind} ${share.toFixed(1)}%`);
  }

  await designer.enter("Seed", "42");
  const { name, png } = await designer.download();
  expect(name).toBe("world-42.png");
  expect(await designer.picture(png)).toBe(await designer.picture());
});

test("the map pans and zooms about a centre that stays put @slow", async ({ designer, page }) => {
  await designer.open("output place = x + 1000 * y");
  const { x, y, width, height } = await designer.stage();
  const centre = designer.labelled("Centre");
  const expectUnderPointer = async (right: number, text: string): Promise<void> => {
    await designer.settled();
    await page.mouse.move(x + (width >> 1) + right, y + (height >> 1));
    await expect(designer.labelled("Value under the pointer")).toHaveText(text);
  };
  await designer.drag(-120, 40);
  await expect(centre).toHaveValue("120, -40");
  await designer.expectMap("--style biomes", 120, -40);
  await expectUnderPointer(5, "-39875 at 125, -40");

  await designer.enter("Spacing value", "0.25");
  await expectUnderPointer(0, "-39880 at 120, -40");
  await expectUnderPointer(100, "-39855 at 145, -40");
  await page.mouse.wheel(0, 400);
  await expect(designer.labelled("Spacing value")).toHaveValue("0.5");
  await expect(centre).toHaveValue("120, -40");
  await designer.expectMap("--style biomes --step 0.5", 240, -80);

  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 400);
  await page.keyboard.up("Control");
  await expect(centre).toHaveValue("70, -40");
  await designer.labelled("Stage").press("ArrowDown");
  await expect(centre).toHaveValue("70, 0");

  await designer.enter("Centre", "3e12, 0");
  await designer.expectMap("--style biomes", 3e12, 0);
  await page.reload();
  await expect(centre).toHaveValue("3000000000000, 0");
});

test("Animate scrolls until it is pressed again @slow", async ({ designer, page }) => {
  await designer.open();
  const seen = new Set<string>();
  await designer.press("Animate");
  await expect
    .poll(async () => seen.add(await designer.picture()).size, { intervals: [20] })
    .toBeGreaterThan(3);
  await designer.press("Animate");
  await designer.settled();
  const stopped = await designer.labelled("Centre").inputValue();
  await page.waitForTimeout(200);
  await expect(designer.labelled("Centre")).toHaveValue(stopped);
  await designer.expectMap("--style biomes", Number.parseInt(stopped, 10), 0);
});

test("the figures follow the level of detail @slow", async ({ designer, page }) => {
  await designer.open();
  await expect(designer.labelled("Fill")).toHaveText(/^[\d.]+ ms$/);
  await expect(designer.labelled("Speed")).toHaveText(/^[\d.]+ M samples\/s$/);
  await expect(designer.labelled("Back end")).toHaveText(process.env.NOISEC_BACKEND ?? "jit");
  await expect(designer.labelled("Octaves")).toHaveText("6 of 6");
  await expect(designer.labelled("Layers")).toHaveText("2 of 3");

  await page.getByRole("checkbox", { name: "Level of detail" }).check();
  await designer.enter("Spacing value", "10");
  const active = designer.labelled("Active layers and octaves");
  await expect(active).toContainText("fbm hills3/5");
  await designer.expectMap("--style biomes --step 10 --lod");
  await page.getByRole("checkbox", { name: "Cull layers" }).check();
  await page.getByRole("checkbox", { name: "Fade octaves" }).uncheck();
  await designer.enter("Nyquist value", "4");
  await expect(active).toContainText("rough layeroff");
  await expect(designer.labelled("Octaves")).toHaveText("2 of 6");
  await expect(designer.labelled("Layers")).toHaveText("1 of 3");
  await designer.expectMap("--style biomes --step 10 --nyquist 4 --cull-layers --no-fade");
});

test("the list says why a fractal is not pruned @slow", async ({ designer, page }) => {
  await designer.open("output o = fbm(abs(simplex()), 6) + detail(value(), 1)");
  await page.getByRole("checkbox", { name: "Level of detail" }).check();
  const active = designer.labelled("Active layers and octaves");
  await expect(active.getByRole("note")).toContainText([
    "not a bare source; give it 'wavelength:'",
  ]);
  await expect(active).toContainText("detail ooff");
});

test("a costly field ends in its true picture @slow", async ({ designer }) => {
  await designer.open("fbm(fbm(cellular(), octaves: 8), octaves: 8)");
  await designer.drag(30, 0);
  await designer.expectMap("--style biomes", -30, 0);
});

test("a field that needs z is mapped as a level slice", async ({ designer }) => {
  await designer.open("simplex() + z / 1000");
  await designer.enter("Centre", "0, 5, 0");
  const { width, height } = await designer.stage();
  await expectValues(
    designer,
    `--size ${width}x1x${height} --start=${-(width >> 1)},5,${-(height >> 1)}`,
  );
});

test("the terrain is lit, orbits and follows the script @slow", async ({ designer, page }) => {
  await designer.open();
  await designer.show("terrain");
  await designer.choose("Size", "128²");
  await expectValues(designer, "--size 128x128 --start=-64,-64");
  const shots = new Set<string>();
  const expectNewPicture = async (): Promise<void> => {
    const { png } = await designer.download();
    expect(png.length).toBeGreaterThan(30_000);
    const picture = await designer.picture(png);
    expect(shots).not.toContain(picture);
    shots.add(picture);
  };
  await expectNewPicture();
  await designer.drag(80, 10);
  await expect(designer.labelled("Centre")).toHaveValue("0, 0");
  await expectNewPicture();
  await page.getByRole("checkbox", { name: "flooded" }).click();
  await designer.expectText(world.replace("= false", "= true"));
  await expectNewPicture();
  await designer.drag(80, 10, "right");
  await expect(designer.labelled("Centre")).not.toHaveValue("0, 0");
});

test("voxels are solid above the threshold, and orbit @slow", async ({ designer, server }) => {
  await designer.open();
  await designer.show("voxels");
  await expect(designer.labelled("Output")).toHaveValue("density");
  await designer.choose("Size", "32³");
  const grid = "--field density --size 32x32x32 --start=-16,-16,-16";
  await expectValues(designer, grid);
  const values = new Float32Array(new Uint8Array(server.rendered("f32", grid)).buffer);
  const shots = new Set<string>();
  for (const threshold of [0, 6]) {
    await designer.enter("Threshold value", `${threshold}`);
    const share = (100 * values.filter((value) => value > threshold).length) / values.length;
    await expect(designer.labelled("Shares")).toContainText(`solid ${share.toFixed(1)}%`);
    shots.add(await designer.picture((await designer.download()).png));
  }
  await designer.drag(80, 10);
  shots.add(await designer.picture((await designer.download()).png));
  await designer.labelled("Cut away").fill("0.9");
  shots.add(await designer.picture((await designer.download()).png));
  expect(shots.size).toBe(4);

  await designer.enter("Threshold value", "1000");
  await designer.labelled("Stage").getByRole("button", { name: "Set the threshold" }).click();
  await expect(designer.labelled("Stage")).not.toContainText("All air");
});

test("the terrain is solid from below, and the camera can be reset @slow", async ({ designer }) => {
  await designer.open();
  await designer.show("terrain");
  await designer.choose("Size", "128²");
  const home = await designer.picture((await designer.download()).png);
  await designer.drag(0, -190);
  const { png } = await designer.download();
  expect(await designer.picture(png)).not.toBe(home);
  expect((await designer.colourAt(png))[3]).toBe(255);
  await designer.press("Reset the camera");
  expect(await designer.picture((await designer.download()).png)).toBe(home);
});

test("a slice stands upright, with y up", async ({ designer, page }) => {
  await designer.open("output block: u8 = if y + 0 * z < 0 then 2 else if y < 100 then 4 else 0");
  await designer.show("slice");
  await designer.enter("Centre", "0, 0, 7");
  const { x, y, width, height } = await designer.stage();
  await page.mouse.move(x + (width >> 1) + 3, y + (height >> 1) - 51);
  await expect(designer.labelled("Value under the pointer")).toHaveText("4 at 3, 50, 7");
  const { png } = await designer.download();
  const [red = 0, , blue = 0] = await designer.colourAt(png, 0.5, 0.45);
  const [dirtRed = 0, , dirtBlue = 0] = await designer.colourAt(png, 0.5, 0.55);
  expect([blue > red, dirtRed > dirtBlue]).toEqual([true, true]);
});

test("a globe is the field on a sphere, with north up @slow", async ({ designer, server }) => {
  const script = "let land = y + 20 * simplex() + 0 * z\n";
  await designer.open(`${script}output o = land`);
  await designer.show("globe");
  await designer.enter("Radius value", "200");
  const { png } = await designer.download();
  const blueness = async (down: number): Promise<number> => {
    const [red = 0, , blue = 0] = await designer.colourAt(png, 0.5, down);
    return blue - red;
  };
  expect(await blueness(0.8)).toBeGreaterThan(30);
  expect(await blueness(0.3)).toBeLessThan(15);

  const values = await designer.values();
  server.write("world.noise", `import planet\n${script}planet.equirectangular(land, 200, 1024)`);
  expect(values.equals(server.rendered("f32", "--size 1024x513"))).toBe(true);
});

test("a new default or comment keeps the JIT's code @server", async ({ server, request }) => {
  await server.start(world);
  const grid = { lane: "a", turn: 1, dims: 2, size: [8, 1, 8], start: [0, 0, 0], step: 1 };
  const post = async (endpoint: string, text: string): Promise<string> =>
    (await request.post(`${server.url}api/${endpoint}`, { data: { ...grid, text } })).text();
  await post("prepare", world);
  const compiled = `"backend":"${process.env.NOISEC_BACKEND ?? "jit"}"`;
  expect(await post("frame", `# New.\n${world.replace("= 40", "= 41.5")}`)).toContain(compiled);
  expect(await post("frame", world.replace("0.01", "0.02"))).toContain('"backend":"simd"');
});
