import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { runners } from "./runners";
import { exported, generated, inRepository, noisec, open } from "./support";

const TOLERANCE = 1e-4;
const SEED = 0xfedcba9876543210n;
const KERNELS = "examples/kernels.noise";
const STRUCTURE = "tests/golden/scripts/structure.noise";
const BUILTINS = "tests/shaders/builtins.noise";
const WORLDS = "tests/golden/scripts/worlds.noise";
const DETAIL = "tests/golden/scripts/detail.noise";
const DERIVATIVES = "tests/golden/scripts/derivatives.noise";

interface Case {
  script: string;
  dims: number;
  outputs?: string[];
  /** By default, as far as an origin reaches. */
  reach?: number;
  /** The same choices, for the shader and for the command line. */
  settings?: [string, string[]];
  tolerance?: number;
  /** The outputs are vectors, and their y is compared. */
  areVectors?: boolean;
  /** The functions that a host supplies to the module `name`. */
  supplied?: (language: string, name: string) => string;
}

/** In equal shares, they lie within 5, 100 and 1,000 cells of 32 units, and around far origins. */
function points({ dims, reach }: Case): { origin: number[]; position: number[] }[] {
  let state = 1;
  const random = (size: number) => {
    state = (state * 48271) % 2147483647;
    return size * ((2 * state) / 2147483647 - 1);
  };
  return Array.from({ length: 256 }, (_, i) => {
    const size = Math.min([160, 3200, 32000, 500][i % 4] ?? 0, reach ?? Infinity);
    const far = i % 4 === 3 && reach === undefined ? 2 ** 31 - 1 : 0;
    return {
      origin: Array.from({ length: dims }, () => Math.trunc(random(far))),
      position: Array.from({ length: dims }, () => Math.fround(random(size))),
    };
  });
}

function outputsOf(script: string): string[] {
  const text = readFileSync(inRepository(script), "utf8");
  return [...text.matchAll(/^output (\w+)/gm)].map((match) => `${match[1]}`);
}

async function compare(page: Page, given: Case): Promise<void> {
  await open(page, { "index.html": "" });
  const { script, dims, settings = ["", []], tolerance = TOLERANCE } = given;
  const all = points(given);
  const words = all.flatMap(({ origin, position }) => {
    const own = new Uint32Array(8);
    own.set(origin);
    new Float32Array(own.buffer).set(position, 4);
    own[3] = Number(SEED & 0xffffffffn);
    own[7] = Number(SEED >> 32n);
    return [...own];
  });
  const lines = all.map(({ origin, position }) =>
    origin.map((whole, i) => whole + (position[i] ?? 0)),
  );

  let worst = 0;
  for (const output of given.outputs ?? outputsOf(script)) {
    const sample = [
      "sample",
      inRepository(script),
      "--field",
      output,
      "--seed",
      `${SEED}`,
      "--backend",
      "simd",
    ];
    const expected = noisec([...sample, "--points", "-", ...settings[1]], lines.join("\n"))
      .trim()
      .split("\n")
      .map((line) => Math.fround(Number(line.split(/[ ,]/)[given.areVectors ? 1 : 0])));
    const range = Math.max(...expected) - Math.min(...expected) || 1;
    for (const [language, run] of Object.entries(runners)) {
      // Always with a second module, whose names must not clash.
      const modules = ["field", "other"].map(
        (name) =>
          exported(script, `${name}.${language}`, "--field", output, "--dims", `${dims}`) +
          (given.supplied?.(language, name) ?? ""),
      );
      const value = `field_${output}(origin, position, options)${given.areVectors ? ".y" : ""}`;
      const call = `${language === "wgsl" ? "f32" : "float"}(${value})`;
      const actual = await run(page, {
        modules: modules.join(""),
        name: "field",
        dims,
        settings: settings[0],
        call,
        words,
      });
      expect(actual).toHaveLength(all.length);
      const error = Math.max(
        ...actual.map((value, i) => Math.abs(value - (expected[i] ?? NaN)) / range),
      );
      expect.soft(error, `${output} in ${language}`).toBeLessThanOrEqual(tolerance);
      worst = Math.max(worst, error);
    }
  }
  console.log(`the largest error is ${worst.toExponential(1)} of the range`);
}

test("a fractal is within the tolerance", ({ page }) =>
  compare(page, { script: KERNELS, dims: 2, outputs: ["fbm_noise"] }));

test("hashes and wrapping periods are exact @slow", ({ page }) =>
  compare(page, {
    script: BUILTINS,
    dims: 2,
    outputs: ["hashes", "hashed_bits", "quotients", "wrapped", "periods"],
    tolerance: 0,
  }));

test("signed integers shift and overflow exactly @slow", ({ page }) =>
  compare(page, { script: "tests/shaders/integers.noise", dims: 2, tolerance: 0 }));

function times(count: number, item: (i: number) => string): string[] {
  return Array.from({ length: count }, (_, i) => item(i));
}

/** Each of its parameters counts, and the points reach every part of its array. */
function largeScript(parameters: number, elements: number): string {
  return generated([
    ...times(parameters, (i) => `param k${i}: i32 = ${i}`),
    `let table = [${times(elements, (i) => `${(i * 7919) % 10007}.5`)}]`,
    ...times(parameters, (i) => `let sum${i} = ${i > 0 ? `sum${i - 1}` : "i32(y) % 9"} + k${i}`),
    `output large = table[i32(7 * x) % ${elements}] + f32(sum${parameters - 1})`,
  ]);
}

test("a script may have more parameters than a function", ({ page }) =>
  compare(page, { script: largeScript(260, 10), dims: 2, tolerance: 0 }));

test("the most parameters, and an array in pieces @slow", ({ page }) =>
  compare(page, { script: largeScript(1021, 4200), dims: 2, reach: 32000, tolerance: 0 }));

// SwiftShader is too slow at long arrays to run this one, so the shader does not call it.
test("the browser accepts the longest array @slow", async ({ page }) => {
  await open(page, { "index.html": "" });
  const script = largeScript(1, 65536);
  for (const [language, run] of Object.entries(runners)) {
    const modules = exported(script, `field.${language}`);
    const idle = { name: "field", dims: 2, settings: "", call: "1.0f", words: Array(256).fill(0) };
    expect(await run(page, { ...idle, modules })).toEqual(Array(32).fill(1));
  }
});

test("options take effect, and are clamped", ({ page }) =>
  compare(page, {
    script: BUILTINS,
    dims: 2,
    outputs: ["optional"],
    settings: [
      "options.param_rounds = 99; options.param_is_on = 0; options.param_filter = 0.25; options.lod_spacing = 3.0;",
      ["--set=rounds=6", "--set=is_on=false", "--set=filter=0.25", "--lod-spacing=3"],
    ],
  }));

test("the scripts here use every built-in, and all of rift", () => {
  const read = (path: string) => readFileSync(inRepository(path), "utf8");
  const scripts = [KERNELS, STRUCTURE, BUILTINS, WORLDS, DETAIL, DERIVATIVES].map(read).join("");
  const names = [
    ...read("docs/builtins.md").matchAll(/^### (\w+)/gm),
    ...read("compiler/std/rift.noise").matchAll(/^fn ([a-z]\w*)/gm),
  ].map((match) => match[1]);
  expect(names.length).toBeGreaterThan(60);
  expect(names.filter((name) => !new RegExp(`\\b${name}\\(`).test(scripts))).toEqual([]);
});

for (const script of [KERNELS, STRUCTURE, BUILTINS]) {
  for (const dims of [2, 3]) {
    test(`all of ${script} in ${dims}D @slow`, ({ page }) => compare(page, { script, dims }));
  }
}

test("a coarse grid and typed outputs are within the tolerance", ({ page }) =>
  compare(page, { script: WORLDS, dims: 2, outputs: ["coarse", "stepped"] }));

for (const dims of [2, 3]) {
  test(`cells, surfaces and vectors in ${dims}D @slow`, async ({ page }) => {
    const outputs = ["coarse", "nested", "blended", "extremes", "ground", "block"];
    await compare(page, { script: WORLDS, dims, outputs });
    await compare(page, { script: WORLDS, dims, outputs: ["reached", "ranked"], areVectors: true });
  });
}

test("a gradient and 4D noise are within the tolerance", async ({ page }) => {
  await compare(page, { script: DERIVATIVES, dims: 2, outputs: ["beside"], areVectors: true });
  await compare(page, { script: DERIVATIVES, dims: 2, outputs: ["sources_4d"] });
});

for (const dims of [2, 3]) {
  test(`gradients and 4D noise in ${dims}D @slow`, ({ page }) =>
    compare(page, {
      script: DERIVATIVES,
      dims,
      outputs: outputsOf(DERIVATIVES).filter((name) => name !== "beside"),
    }));
}

test("level of detail acts on gradients @slow", ({ page }) =>
  compare(page, {
    script: DERIVATIVES,
    dims: 2,
    outputs: ["beside"],
    areVectors: true,
    settings: ["options.lod_spacing = 5.0;", ["--lod-spacing=5"]],
  }));

/** Saves a .npy file of floats, in which element i is (7 * i % 11) / 16. */
function numberedPixels(name: string, shape: number[]): string {
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${shape}), }`.padEnd(117);
  const values = Float32Array.from(
    { length: shape.reduce((a, b) => a * b) },
    (_, i) => ((7 * i) % 11) / 16,
  );
  const path = test.info().outputPath(`${name}.npy`);
  writeFileSync(
    path,
    Buffer.concat([
      Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, "latin1"),
      Buffer.from(values.buffer),
    ]),
  );
  return `--set=${name}=${path}`;
}

function pixelFunctions(language: string, name: string): string {
  const readers = [
    { data: "mask", dims: 2, index: "pixel.x + 5 * pixel.y" },
    { data: "cloud", dims: 3, index: "pixel.x + 5 * (pixel.y + 3 * pixel.z)" },
  ];
  return readers
    .map(({ data, dims, index }) =>
      language === "wgsl"
        ? `fn ${name}_pixel_${data}(pixel: vec${dims}i) -> f32 { return f32(7 * (${index}) % 11) / 16; }\n`
        : `float ${name}_pixel_${data}(ivec${dims} pixel) { return float(7 * (${index}) % 11) / 16.0; }\n`,
    )
    .join("");
}

test("images and volumes are read through the host's functions @slow", ({ page }) =>
  compare(page, {
    script: WORLDS,
    dims: 3,
    outputs: ["masked", "clouded"],
    supplied: pixelFunctions,
    settings: [
      Object.entries({
        mask_size_x: 5,
        mask_size_y: 3,
        cloud_size_x: 5,
        cloud_size_y: 3,
        cloud_size_z: 2,
      })
        .map(([name, size]) => `options.param_${name} = ${size};`)
        .join(""),
      [numberedPixels("mask", [3, 5]), numberedPixels("cloud", [2, 3, 5])],
    ],
  }));

test("level of detail fades octaves and culls layers @slow", ({ page }) =>
  compare(page, {
    script: STRUCTURE,
    dims: 2,
    outputs: ["tiled", "independent", "layers"],
    settings: ["options.lod_spacing = 20.0;", ["--lod-spacing=20"]],
  }));

test("level of detail acts on any field @slow", ({ page }) =>
  compare(page, {
    script: DETAIL,
    dims: 2,
    outputs: ["faded", "spaced", "billows", "nested", "listed"],
    settings: ["options.lod_spacing = 24.0;", ["--lod-spacing=24"]],
  }));

test("the plume is within the tolerance @slow", ({ page }) =>
  compare(page, {
    script: "examples/plume.noise",
    dims: 2,
    reach: 256,
    settings: ["options.param_time = 1.25;", ["--set=time=1.25"]],
  }));
