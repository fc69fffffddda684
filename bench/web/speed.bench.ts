// Prints the npm package's speed, beside an exported object's and that of other packages.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { native, sourceFolder, test } from "../../tests/web/hosts";
import type { Shape } from "./timing";

const example = (name: string): string =>
  readFileSync(join(sourceFolder, `examples/${name}.noise`), "utf8");
const octaves = (source: string): string => `fbm(${source}(frequency: 0.005), octaves: 5)`;

const shapes: Omit<Shape, "object">[] = [
  { name: "simplex", text: octaves("simplex"), side: 512, dims: 2, hasPeers: true },
  { name: "simplex", text: octaves("simplex"), side: 32, dims: 3, hasPeers: true },
  { name: "perlin", text: octaves("perlin"), side: 512, dims: 2 },
  { name: "perlin", text: octaves("perlin"), side: 32, dims: 3 },
  { name: "cellular", text: octaves("cellular"), side: 256, dims: 2 },
  { name: "warped simplex", text: `warp(${octaves("simplex")})`, side: 256, dims: 2 },
  { name: "terrain.noise", text: example("terrain"), output: "density", side: 32, dims: 3 },
  { name: "range.noise", text: example("range"), side: 128, dims: 2 },
  { name: "planet.noise", text: example("planet"), side: 128, dims: 2 },
];

function linkedObject({ text, output, dims }: Omit<Shape, "object">): number[] {
  const [cwd, field] = [resolve("."), output ? ["--field", output] : []];
  native(
    "noisec",
    "export",
    "-e",
    text,
    "--target",
    "wasm32",
    "--dims",
    `${dims}`,
    ...field,
    "-o",
    "kernel.o",
  );
  execFileSync(
    "clang-19",
    "--target=wasm32 -mbulk-memory -ffreestanding -O2 -c driver.c".split(" "),
    { cwd },
  );
  execFileSync(
    "wasm-ld-19",
    "--no-entry --export=fill driver.o kernel.o -o kernel.wasm".split(" "),
    { cwd },
  );
  return [...readFileSync("kernel.wasm")];
}

const shown = (
  figures: Record<string, number>,
  each: (figure: number) => number = Number,
): string =>
  Object.entries(figures)
    .map(([name, figure]) => `${name} ${each(figure).toPrecision(3)}`)
    .join(", ");

for (const host of ["Node.js", "a page"] as const) {
  test(`in ${host}`, async ({ run }) => {
    console.log(
      "planet.noise, ms:",
      shown(await run(host, "timing.ts", "timeFirstUse", example("planet"))),
    );
    for (const shape of shapes) {
      const { jit = 0, ...others } = await run<Record<string, number>>(
        host,
        "timing.ts",
        "timeShape",
        { ...shape, object: linkedObject(shape) },
      );
      const title = `${shape.name} ${shape.side}^${shape.dims}`;
      console.log(
        `${title}: ${jit.toPrecision(3)} ns a sample; times as fast as:`,
        shown(others, (time) => time / jit),
      );
    }
  });
}
