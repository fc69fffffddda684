// What only the static site does: files of the user's, and links from strangers.

import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { Designer, test, world } from "./designer";
import { noisec } from "./server";
import { hashOf, type Site } from "./site";

/** Does something that loads the page anew. */
async function reloading(designer: Designer, action: () => Promise<unknown>): Promise<void> {
  await Promise.all([designer.page.waitForEvent("load"), action()]);
  await designer.settled();
}

async function choose(designer: Designer, choice: string, paths: string | string[]): Promise<void> {
  const chooser = designer.page.waitForEvent("filechooser");
  await designer.press("Open");
  await designer.page.getByRole("menuitem", { name: choice }).click();
  await (await chooser).setFiles(paths);
}

async function follow(designer: Designer, hash: string): Promise<void> {
  await designer.server.start(null);
  await designer.page.goto("about:blank");
  await designer.page.goto((designer.server as Site).root + hash);
}

test("it opens a file, and saves it in the file's own manner", async ({ designer, server }) => {
  const saved = (text: string): Buffer =>
    Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  server.write("Мир.NOISE", saved(world));
  await designer.open(null);
  await reloading(designer, () => choose(designer, "Files…", server.path("Мир.NOISE")));
  await designer.expectText(world);
  await designer.enter("height value", "9");
  expect(await designer.downloads("Save")).toEqual({
    "Мир.NOISE": saved(world.replace("= 40", "= 9")),
  });
  await designer.restart();
  await designer.expectText(world.replace("= 40", "= 9"));
  await expect(designer.page.getByText("unsaved", { exact: true })).toBeHidden();
});

test("it opens the script of a folder that no other imports, and keeps each one's draft", async ({
  designer,
  server,
  page,
}) => {
  const main = 'import "a.noise"\na.shape';
  server.write("a.noise", 'import "parts/b.noise"\nlet shape = b.base');
  server.write("parts/b.noise", "let base = perlin()");
  server.write("world.noise", main);
  await designer.open(null);
  await designer.setText("simplex()");
  await reloading(designer, () => choose(designer, "A folder…", server.folder));
  await designer.expectText(main);
  await designer.expectMap("--style biomes");

  await designer.press("Open");
  await reloading(designer, () => page.getByRole("menuitem", { name: "The first script" }).click());
  await designer.expectText("simplex()");
});

test("a file that cannot be edited is refused, and the script stays", async ({
  designer,
  server,
}) => {
  await designer.open();
  server.write("long.noise", "#".repeat(3e5));
  await choose(designer, "Files…", server.path("long.noise"));
  await designer.expectNotice(
    "Not opened: cannot read 'long.noise': the designer takes at most 256 KiB",
  );
  expect(await designer.text()).toBe(world);
});

test("it reads each kind of image but EXR, and says so for that", async ({ designer, server }) => {
  await designer.open("param mask: image = 0\npixels(mask, edge: mirror)");
  const give = (file: string, seed: number): Promise<void> => {
    execFileSync(
      noisec,
      [
        "render",
        "-e",
        "perlin(0.1)",
        "--size",
        "40x30",
        "--seed",
        `${seed}`,
        "-o",
        server.path(file),
      ],
      { stdio: "pipe" },
    );
    return designer.labelled("File for mask").setInputFiles(server.path(file));
  };
  for (const [seed, file] of ["a.tif", "a.npy"].entries()) {
    await give(file, seed);
    await expect(designer.labelled("mask")).toHaveText(file);
    await designer.expectMap(`--style biomes --set mask=${file}`);
  }
  await give("a.exr", 2);
  await designer.expectNotice("reads no EXR in a browser");
});

test("a link brings the script, its imports and its view to another browser", async ({
  designer,
  server,
  page,
  browser,
}) => {
  server.write("parts/a.noise", "let shape = perlin()");
  await designer.open();
  const text = `import "parts/a.noise"\n${world}let mixed = ground + a.shape # é`;
  await designer.setText(text);
  await designer.choose("Output", "mixed");
  await designer.enter("Seed", "18446744073709551615");
  await designer.enter("Centre", "-3e10, 55");
  await designer.choose("Style", "slope");
  await designer.press("Copy a link");
  await designer.expectNotice("Copied");

  const other = new Designer(await browser.newPage({ viewport: page.viewportSize() }), server);
  await other.page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await other.expectText(text);
  expect(await other.picture()).toBe(await designer.picture());
  await other.page.close();
});

test("a link neither reads nor replaces the user's own scripts", async ({ designer }) => {
  await designer.open(null);
  await designer.setText("let secret = 5\nperlin()");
  await designer.save();
  await follow(
    designer,
    hashOf({ name: "world.noise", text: 'import "../starter/world.noise"\nworld.secret' }),
  );
  await expect(designer.labelled("Problems")).toContainText("outside the import folders");
  await designer.save();
  await designer.press("Open");
  await reloading(designer, () =>
    designer.page.getByRole("menuitem", { name: "The first script" }).click(),
  );
  await designer.expectText("let secret = 5\nperlin()");
});

test("a link opens the sender's script again, and the user's edits of it stay in the menu", async ({
  designer,
  page,
}) => {
  const hash = hashOf({ name: "gift.noise", text: "perlin()" });
  await follow(designer, hash);
  await designer.setText("simplex()");
  await expect.poll(() => page.url()).not.toContain("#");
  await follow(designer, hash);
  await designer.expectText("perlin()");
  await designer.press("Open");
  await reloading(designer, () => page.getByRole("menuitem", { name: "gift.noise" }).click());
  await designer.expectText("simplex()");
});

test("a link that is damaged or too large is named as such", async ({ designer }) => {
  const links: [hash: string, cause: string][] = [
    [hashOf({ name: "a.noise", text: world }).slice(0, -20), "cut short or damaged"],
    [hashOf({ name: "a.noise", text: " ".repeat(3e7) }), "over 2 MiB"],
    [hashOf({ name: "a.noise", text: " ".repeat(3e5) }), "at most 256 KiB"],
    [hashOf({ name: "../../files/world.noise", text: "x" }), "does not hold a script"],
    [hashOf({ name: "a.noise", text: 5 }), "does not hold a script"],
  ];
  for (const [hash, cause] of links) {
    await follow(designer, hash);
    await designer.expectNotice(cause);
    expect(await designer.text()).toContain("A new world");
  }
});

test("a link's view is held to what the controls offer", async ({ designer }) => {
  const view = {
    view: "voxels",
    voxelSize: 4096,
    centre: "here",
    spacing: 1e99,
    seed: "x",
    range: [1],
  };
  await follow(designer, hashOf({ name: "a.noise", text: "5 - y", view }));
  await designer.settled();
  await expect(designer.labelled("Size")).toHaveValue("96³");
  await expect(designer.labelled("Seed")).toHaveValue("0");
  expect(Number(await designer.labelled("Spacing value").inputValue())).toBe(1e6);
});

const repeated = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("");

const strangers = {
  "takes minutes to draw": `fbm(fbm(simplex(0.01), octaves: 32), octaves: 32)`,
  "is past a limit": "fbm(fbm(fbm(cellular(), octaves: 32), octaves: 32), octaves: 32)",
  "has thousands of fields": `${repeated(9000, (i) => `let a${i} = perlin(${i + 1})\n`)}a0`,
  "has thousands of parameters": `${repeated(9000, (i) => `param a${i} = 1 in [0, 2]\n`)}a0 * x`,
  "has thousands of layers": `stack {\n${repeated(6000, (i) => `layer a${i} = x\n`)}}`,
  "has a card of 4,000 steps": `output a = perlin()${repeated(4000, () => " + perlin()")}`,
  "has 100 scatters": `output a = x\n${repeated(100, (i) => `output s${i} = scatter(frequency: 1, seed: ${i})\n`)}`,
  "has 100,000 lines of comment": `${"#\n".repeat(1e5)}output a = perlin()`,
  "has thousands of terms": `x${repeated(9000, (i) => ` + ${i} * x`)}`,
};

for (const [name, text] of Object.entries(strangers)) {
  test(`the page can still be used with a link whose script ${name} @slow`, async ({
    designer,
  }) => {
    await follow(designer, hashOf({ name: "a.noise", text }));
    await designer.labelled("Script").waitFor();
    if (name.includes("thousands"))
      await expect(designer.labelled("Controls")).toContainText("too large");
    expect(await designer.page.locator(".cm-line span").count()).toBeLessThan(2000);
    await designer.setText("perlin()");
    await designer.save();
    await designer.expectMap("--style biomes");
  });
}
