// Typed and vector outputs, scatters, and images from the command line.

import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { expect } from "@playwright/test";
import { type Designer, test } from "./designer";
import { noisec } from "./server";

async function runCopiedCommand(designer: Designer): Promise<void> {
  await designer.press("Copy code");
  const code = designer.page.getByRole("dialog").locator("pre");
  await expect(code).toContainText("noisec ");
  const env = { ...process.env, PATH: `${dirname(noisec)}:${process.env.PATH}` };
  execFileSync("sh", ["-c", `${await code.textContent()}`], { cwd: designer.server.folder, env });
  await designer.press("Close");
}

async function expectCopiedPicture(designer: Designer): Promise<void> {
  await runCopiedCommand(designer);
  expect(await designer.picture(designer.server.read("world-0.png"))).toBe(
    await designer.picture(),
  );
}

function paintMask(designer: Designer, expression: string): void {
  execFileSync(noisec, ["render", "-e", expression, "--size", "64x64", "-o", "mask.png"], {
    cwd: designer.server.folder,
  });
}

const masked = `param mask: image = 0 in [0, 1]
param gain = 1
output height = gain * pixels(mask, edge: repeat)
`;

test("an image comes from its file, and follows it @server", async ({ designer }) => {
  paintMask(designer, "simplex(0.1)");
  await designer.open(masked, "--set", "mask=mask.png", "--set", "gain=3");
  await expect(designer.labelled("mask", designer.labelled("Parameters"))).toHaveText("mask.png");
  await expect(designer.labelled("Parameters")).toContainText("3, by --set");
  await expect(designer.labelled("Parameters").getByRole("slider")).toHaveCount(0);
  const options = "--style biomes --set mask=mask.png --set gain=3";
  await designer.expectMap(options);

  const before = await designer.picture();
  paintMask(designer, "simplex(0.05, seed: 1)");
  await expect.poll(() => designer.picture()).not.toBe(before);
  await designer.expectMap(options);
  await expectCopiedPicture(designer);

  designer.server.write("mask.png", designer.server.read("mask.png").subarray(0, 99));
  await expect(designer.page.getByRole("alert")).toContainText("cut short");
});

test("an image is dropped on its parameter, and stays through a restart @slow", async ({
  designer,
  server,
  page,
}) => {
  paintMask(designer, "simplex(0.1)");
  await designer.open(`param other: image = 0\n${masked}`);
  const drop = async (name: string, bytes: Buffer): Promise<void> => {
    const dataTransfer = await page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...bytes]] as const,
    );
    await designer.labelled("mask").dispatchEvent("drop", { dataTransfer });
  };
  // The site knows only its name, and so its command looks for it beside the script.
  server.write("my mask.png", server.read("mask.png"));
  await drop("my mask.png", server.read("mask.png"));
  await expect(designer.labelled("mask")).toHaveText("my mask.png");
  await designer.expectMap("--style biomes --set mask=mask.png");
  await expectCopiedPicture(designer);

  await drop("notes.txt", Buffer.from("No picture."));
  await designer.expectNotice("notes.txt");
  await designer.restart();
  await designer.expectMap("--style biomes --set mask=mask.png");
  await designer.press("Take the file from mask");
  await expect(designer.labelled("mask")).toHaveText("no image, so 0");
  await designer.expectMap("--style biomes");
});

test("a --set that does not suit the script is refused at the start @server", async ({
  server,
}) => {
  for (const [setting, cause] of [
    ["mask=none.png", /exit 1: .*cannot read 'none.png'/],
    ["gain=none.png", /exit 2: .*not a number/],
    ["gian=2", /exit 2: .*did you mean 'gain'/],
  ] as const) {
    await expect(server.start(masked, ["--no-browser", "--set", setting])).rejects.toThrow(cause);
  }
});

test("a vector is shown one component at a time", async ({ designer }) => {
  await designer.open(`param mask: image = 0.5
let across = simplex(0.02)
let down = 9 * perlin(0.01)
output wind = vec2(across, down)  # No z.
output level: u16 = 300 + 20 * down`);
  await expect(designer.labelled("Parameters")).toContainText("no image, so 0.5");
  await expect(designer.labelled("Component").getByRole("button")).toHaveText(["x", "y"]);
  await designer.expectMap("--style biomes --field across");
  await designer.press("y", designer.labelled("Component"));
  await designer.expectMap("--style biomes --field down");
  await expectCopiedPicture(designer);

  await designer.choose("Output", "level");
  await expect(designer.labelled("Type")).toHaveText("u16");
  await designer.expectMap("--style biomes --field level");
  await designer.choose("Style", "gray");
  await expectCopiedPicture(designer);
});

test("a scatter is shown as the points that the command lists", async ({ designer, page }) => {
  await designer.open("output trees = scatter(frequency: 1 / 30, keep: 0.7)");
  await runCopiedCommand(designer);
  const rows = `${designer.server.read("world-0.csv")}`.trim().split("\n").slice(1);
  expect(rows.length).toBeGreaterThan(20);
  await expect(designer.labelled("Stage")).toContainText(`with ${rows.length} points in view`);

  const { width, height } = await designer.stage();
  const pixels = await page.evaluate(() => {
    const map = document.querySelector(".map canvas") as HTMLCanvasElement;
    const rgba = map.getContext("2d")?.getImageData(0, 0, map.width, map.height).data ?? [];
    return [...rgba].flatMap((value, i) => (i % 4 === 1 && value > 128 ? [i >> 2] : []));
  });
  for (const row of rows) {
    const [x = 0, y = 0] = row.split(",").map((cell) => Math.floor(Number(cell)));
    expect(pixels.includes((y + (height >> 1)) * width + x + (width >> 1))).toBe(true);
  }
  expect(pixels.length).toBeLessThanOrEqual(9 * rows.length);

  await designer.enter("Spacing value", "1000");
  await expect(page.getByRole("alert")).toContainText("cells");
});

test("a scatter's points lie on the map and the terrain of another field @slow", async ({
  designer,
  server,
  page,
}) => {
  await designer.open(
    "output height = simplex()\noutput trees = scatter(frequency: 1 / 30, keep: 0.7)",
  );
  const { width, height } = await designer.stage();
  const scatter = [
    "scatter",
    server.path("world.noise"),
    "--field",
    "trees",
    ...(await designer.grid()).split(" "),
  ];
  const rows = `${execFileSync(noisec, scatter)}`.trim().split("\n").slice(1);
  await expect(designer.labelled("Points of trees")).toHaveText(`trees${rows.length}`);
  const { png } = await designer.download();
  for (const row of rows.filter((_, i) => i % 20 === 0)) {
    const [x = 0, y = 0] = row.split(",").map((cell) => Math.floor(Number(cell)) + 0.5);
    const colour = await designer.colourAt(
      png,
      (x + (width >> 1)) / width,
      (y + (height >> 1)) / height,
    );
    expect(colour).toEqual([255, 95, 162, 255]);
  }

  await designer.show("terrain");
  await designer.choose("Size", "128²");
  const planted = await designer.picture((await designer.download()).png);
  await designer.press("Points of trees");
  expect(await designer.picture((await designer.download()).png)).not.toBe(planted);
  await designer.show("map");
  await expect(page.locator(".map .dots")).toHaveJSProperty("width", 0);
});

test("voxels of a block output have the palette's colours @slow", async ({ designer, page }) => {
  const strongestChannel = async (): Promise<number> => {
    const rgb = (
      await designer.colourAt(await page.locator(".turntable canvas").screenshot())
    ).slice(0, 3);
    return rgb.indexOf(Math.max(...rgb));
  };
  const blocks = (id: number): string =>
    `output height = x\noutput block: u8 = if y + 0 * z < 0 then ${id} else 0`;
  await designer.open(blocks(4));
  await designer.show("voxels");
  await expect(designer.labelled("Output")).toHaveValue("block");
  await expect.poll(strongestChannel).toBe(2);
  await designer.setText(blocks(2));
  await expect.poll(strongestChannel).toBe(0);
  await expect(designer.labelled("Shares")).toHaveText("id 2 50.0%air 50.0%");
});

test("the editor knows the types of outputs, and the site of a cell", async ({
  designer,
  page,
}) => {
  const offered = page.locator(".cm-tooltip-autocomplete .cm-completionLabel");
  const complete = async (text: string): Promise<void> => {
    await designer.setText(text);
    await page.keyboard.press("Control+Space");
  };
  await designer.open("output block: u8 = over_cells(site.x + f32(site_id), frequency: 0.1)");
  await expect(page.locator(".cm-content .token-type")).toHaveText(["u8"]);
  await expect(page.locator(".cm-content .token-constant")).toHaveText(["site", "site_id"]);
  await complete("output block: ");
  await expect(offered).toHaveText(["f32", "f64", "i32", "u16", "u32", "u8"]);
  await complete("param mask: ");
  await expect(offered).toContainText(["image", "volume"]);
  await expect(offered.getByText("u8", { exact: true })).toHaveCount(0);
  await complete("output h = over_cells(site");
  await expect(offered).toContainText(["site", "site_id"]);
});
