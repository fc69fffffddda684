import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect } from "@playwright/test";
import { type Designer, test, world } from "./designer";
import { noisec, sourceFolder } from "./server";

const library = process.env.NOISEC_LIBRARY;

function shell(designer: Designer, command: string): void {
  const env = {
    ...process.env,
    PATH: `${dirname(noisec)}:${process.env.PATH}`,
    LD_LIBRARY_PATH: dirname(library ?? ""),
  };
  execFileSync("sh", ["-c", command], { cwd: designer.server.folder, env, stdio: "pipe" });
}

async function copied(designer: Designer, language: string): Promise<string> {
  const dialog = designer.page.getByRole("dialog");
  await designer.press("Copy code");
  await designer.press(language, dialog);
  await designer.press("Copy", dialog);
  await expect(dialog).toContainText("Copied");
  await designer.press("Close");
  return designer.page.evaluate(() => navigator.clipboard.readText());
}

/** A view with all that a copy has to carry: an import, unsaved and awkward text, and every option. */
async function arrange(designer: Designer): Promise<void> {
  designer.server.write("parts/a.noise", 'import "b.noise"\nlet shape = b.base');
  designer.server.write("parts/b.noise", "let base = fbm(perlin(), octaves: 8)");
  await designer.open();
  await designer.setText(
    `import "parts/a.noise"\n# ??/ \\ "é" $HOME )noise" END\n${world}let mixed = ground + a.shape`,
  );
  await designer.choose("Output", "mixed");
  await designer.enter("Seed", "18446744073709551615");
  await designer.enter("Spacing value", "7.3");
  await designer.enter("Centre", "-3e10, 55");
  await designer.enter("Erosion value", "1");
  await designer.page.getByRole("checkbox", { name: "Level of detail" }).check();
  await designer.page.getByRole("checkbox", { name: "Cull layers" }).check();
  await designer.enter("Nyquist value", "3");
}

const file = "world-18446744073709551615";

test("the copied command draws the same picture @slow", async ({ designer, server }) => {
  const expectSamePicture = async (): Promise<void> => {
    shell(designer, await copied(designer, "Command line"));
    expect(await designer.picture(server.read(`${file}.png`))).toBe(await designer.picture());
  };
  await arrange(designer);
  await designer.enter("Sea level value", "0.3");
  await designer.enter("Range", "-30, 30");
  await expectSamePicture();
  await designer.setText("simplex() + z / 1000");
  await designer.enter("Centre", "0, -50, 0");
  await designer.save();
  await expectSamePicture();
});

test("it leaves the user's shell where it is, and the picture there @server", async ({
  designer,
  server,
}) => {
  server.write("a.noise", "let shape = perlin()");
  await designer.open("x");
  await designer.setText('import "a.noise"\na.shape');
  shell(designer, `cd ..\n${await copied(designer, "Command line")}cp world-0.png here.png`);
  expect(await designer.picture(server.read("../here.png"))).toBe(await designer.picture());
});

const flags = `-Wall -Werror -I'${join(sourceFolder, "include")}' '${library}' -o host && ./host`;
const programs = {
  "C++": ["main.cpp", `$CXX -std=c++20 main.cpp ${flags}`],
  C: ["main.c", `$CC -std=c99 -pedantic main.c ${flags}`],
  "C#": ["main.cs", "mcs main.cs && mono main.exe"],
  JavaScript: ["main.mjs", "node main.mjs"],
} as const;

async function expectSameValues(
  designer: Designer,
  languages: (keyof typeof programs)[],
): Promise<void> {
  test.skip(!library, "this build has no shared library");
  const { server } = designer;
  const values = await designer.values();
  for (const language of languages) {
    const [source, command] = programs[language];
    server.write(source, await copied(designer, language));
    shell(designer, command);
    expect(server.read(`${file}.f32`).equals(values), language).toBe(true);
    rmSync(server.path(`${file}.f32`));
  }
}

test("the copied C++ and C compute the same map @slow", async ({ designer }) => {
  await arrange(designer);
  await expectSameValues(designer, ["C++", "C"]);
});

test("so does the JavaScript @site", async ({ designer, server }) => {
  symlinkSync(resolve("../../../node_modules"), server.path("../node_modules"));
  await arrange(designer);
  await expectSameValues(designer, ["JavaScript"]);
});

test("the exports are those of noisec export", async ({ designer, server }) => {
  await designer.open();
  await designer.show("slice");
  await designer.choose("Output", "density");
  await designer.press("Copy code");
  const formats = {
    "Program file": "nprog",
    "C kernel": "c",
    WGSL: "wgsl",
    GLSL: "glsl",
    HLSL: "hlsl",
  };
  for (const [button, extension] of Object.entries(formats)) {
    const names = [`world.${extension}`, ...(extension === "c" ? ["world.h"] : [])];
    const field = extension === "nprog" ? "" : "--field density --dims 3";
    shell(designer, `noisec export world.noise ${field} -o ${names[0]}`);
    const files = await designer.downloads(button, names.length);
    // C++ compilers differ in the order of a call's arguments, and so in that of a kernel's lines.
    const outside = (name: string, bytes?: Buffer): unknown =>
      /nprog|h$/.test(name)
        ? bytes
        : `${bytes}`.split("\n").filter((line) => /^\S.*world_[^0-9]*\(/.test(line));
    for (const name of names) {
      expect(outside(name, server.read(name)), name).not.toHaveLength(0);
      expect(outside(name, files[name]), name).toEqual(outside(name, server.read(name)));
    }
  }
});

test("so does the C#, and all three compute the same volume @slow", async ({ designer }) => {
  await arrange(designer);
  await expectSameValues(designer, ["C#"]);
  await designer.setText("simplex(0.0005)");
  await designer.page.getByRole("checkbox", { name: "Level of detail" }).uncheck();
  await designer.show("voxels");
  await designer.choose("Size", "32³");
  await expectSameValues(designer, ["C++", "C", "C#"]);
});
