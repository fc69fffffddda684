// What the package's calls give, beside the command line's results.

import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import * as noisec from "noisec";
import { native, sourceFolder } from "./hosts";

const { ArgumentError, compile, Pixels, Program, ProgramFileError, ScriptError } = noisec;

const script = `param height = 10 in [0, 100]
param mask: image = 0.5
output hills = height * fbm(simplex(0.02), octaves: 6) + pixels(mask)
output block: u8 = if hills > 0 then 2 else 1
output flow = vec2(x, -y)
output trees = scatter(frequency: 1 / 8)
`;
const grid = { size: [40, 30] };

/** The file that the command line writes for the script. */
function written(command: string, extension: string, options = ""): Buffer {
  mkdirSync(test.info().outputDir, { recursive: true });
  const file = test.info().outputPath(`out.${extension}`);
  native("noisec", command, "-e", script, "-o", file, ...options.split(" ").filter(Boolean));
  return readFileSync(file);
}

const bytesOf = ({ buffer }: ArrayBufferView): Buffer => Buffer.from(buffer);

test("a fill takes a grid, a seed, parameters and a level of detail", async () => {
  const program = await compile(script);
  const values = program.fill(
    { size: [9, 7, 5], origin: [0.5, 1, 2], step: 8, start: [-3, 4, 5] },
    { seed: 2n ** 63n + 5n, parameters: { height: 3 }, lod: true },
  );
  const options =
    "--size 9x7x5 --origin 0.5,1,2 --step 8 --start=-3,4,5 --seed 9223372036854775813 --set height=3 --lod";
  expect(bytesOf(values)).toEqual(written("render", "f32", options));
  expect(program.fill(noisec.chunk([2, -1], 4, 0.5), { output: "flow" }).slice(0, 4)).toEqual(
    Float32Array.of(4, 2, 4.5, 2),
  );
});

test("outputs have their own types, or go into the host's arrays", async () => {
  const program = await compile(script);
  expect(program.outputs[1]).toMatchObject({
    name: "block",
    type: "u8",
    has2d: true,
    isScatter: false,
  });
  expect(program.parameters[0]).toEqual({
    name: "height",
    kind: "number",
    defaultValue: 10,
    min: 0,
    max: 100,
    isFixed: false,
  });
  const { hills, block, flow } = program.fillMany(grid);
  expect([block?.constructor, flow?.length]).toEqual([Uint8Array, 2400]);
  expect([...(block ?? [])]).toEqual([...(hills ?? [])].map((height) => (height > 0 ? 2 : 1)));

  const atlas = new Float32Array(1210).fill(9);
  const out = atlas.subarray(5);
  expect(program.fill(grid, { output: "block", out })).toBe(out);
  expect([...atlas]).toEqual([9, 9, 9, 9, 9, ...(block ?? []), 9, 9, 9, 9, 9]);
});

test("points come as rows, flat, or one at a time", async () => {
  const program = await compile("x + 10 * y + 100 * z");
  const expected = Float32Array.of(321, 654);
  expect(
    program.sample([
      [1, 2, 3],
      [4, 5, 6],
    ]),
  ).toEqual(expected);
  expect(program.sample(Int32Array.of(1, 2, 3, 4, 5, 6), { dims: 3 })).toEqual(expected);
  expect(program.sample(1, 2, 3)).toBe(321);
  expect(program.sample([], { dims: 3 })).toEqual(new Float32Array());
});

test("an image is given with each call, or kept", async () => {
  const program = await compile("param mask: image = -1\npixels(mask)");
  const mask = { values: Uint8ClampedArray.of(0, 255, 51, 0), size: [2, 2], origin: [10, 20] };
  const window = { size: [2, 2], start: [10, 20] };
  const kept = await Pixels.from(mask);
  for (const data of [mask, kept])
    expect(program.fill(window, { data: { mask: data } })).toEqual(Float32Array.of(0, 1, 0.2, 0));
  kept.dispose();
  expect(() => program.fill(window, { data: { mask: kept } })).toThrow(
    "'mask' has been disposed of",
  );
});

test("a scatter lists the command line's points, with other fields at them", async () => {
  const program = await compile(script);
  const { positions, ids, fields } = program.scatter([0, 0], [40, 30], { fields: ["flow"] });
  const rows = `${written("scatter", "csv", "--size 40x30")}`.trim().split("\n").slice(1);
  expect(rows.length).toBeGreaterThan(10);
  expect([...ids].map((id, i) => [positions[2 * i], positions[2 * i + 1], id])).toEqual(
    rows.map((row) => row.split(",").map(Number)),
  );
  expect(fields.flow?.[2]).toBe(Math.fround(positions[2] ?? 0));
});

test("ranges and explanations follow the options", async () => {
  const program = await compile(script);
  expect((await compile("x + y")).range({ size: [3, 4] })).toEqual({
    min: 0,
    max: 5,
    mayBeNan: false,
  });
  expect(
    (await compile("param k = 1\nk * clamp(x, 0, 1)")).range(undefined, { parameters: { k: 4 } })
      .max,
  ).toBe(4);
  const fractal = (lod?: noisec.Lod): unknown =>
    program.explain({ lod }).details.find(({ kind }) => kind === "fractal");
  expect(fractal()).toMatchObject({ name: "fbm", owner: "hills", line: 3, total: 6, active: 6 });
  expect(fractal({ spacing: 10 })).toMatchObject({ total: 6, active: 2 });
});

test("erosion gives the command line's heights", async () => {
  const heights = (await compile(script)).fill(grid, { seed: 3 });
  const report = await noisec.erode(heights, grid.size, { passes: 40, seed: 3 });
  expect(report.eroded).toBeGreaterThan(0);
  expect(bytesOf(heights)).toEqual(written("render", "f32", "--size 40x30 --seed 3 --erode 40"));
});

test("a program's map is that of its heights with a border", async () => {
  const program = await compile(script);
  const look = { range: program.typicalRange(), rise: program.typicalRise(grid), hasBorder: true };
  const own = await noisec.drawMap(program.fill({ size: [42, 32], start: -1 }), [42, 32], look);
  expect(program.drawMap(grid)).toEqual(own);
  expect(new Set(own.data).size).toBeGreaterThan(50);
  const ramp = (await compile("x")).drawMap({ size: [2, 1] }, { style: "gray", range: [0, 1] });
  expect(ramp).toEqual({
    width: 2,
    height: 1,
    data: Uint8ClampedArray.of(0, 0, 0, 255, 255, 255, 255, 255),
  });
  const cube = await noisec.drawVoxels(Uint8Array.of(1), [1, 1, 1]);
  expect([cube.data.length, cube.data.includes(255)]).toEqual([4 * cube.width * cube.height, true]);
  const palette = [
    [0, 0, 0],
    [0, 200, 0],
  ];
  const { data } = await noisec.drawVoxels(Uint8Array.of(1), [1, 1, 1], { palette });
  const isLit = (channel: number) => data.some((level, at) => at % 4 === channel && level > 0);
  expect([0, 1, 2].map(isLit)).toEqual([false, true, false]);
  await expect(
    noisec.drawVoxels(Uint8Array.of(1), [1, 1, 1], { palette: [[0, 0.5, 0]] }),
  ).rejects.toThrow("0 to 255");
});

test("program files go both ways", async () => {
  const [program, file] = [await compile(script), written("export", "nprog")];
  const loaded = await Program.fromBytes(file);
  expect([loaded.fingerprint, loaded.fill(grid)]).toEqual([
    program.fingerprint,
    program.fill(grid),
  ]);
  expect(bytesOf(loaded.toBytes())).toEqual(file);
  await expect(Program.fromBytes(file.subarray(0, 99))).rejects.toThrow(ProgramFileError);
  await expect(Program.fromBytes(file, { limits: { sampleCost: 5 } })).rejects.toThrow(
    "sample_cost",
  );
  const fixed = program.specialized({ outputs: ["hills"], fixedParameters: { height: 3 } });
  expect(fixed.fill(grid)).toEqual(program.fill(grid, { parameters: { height: 3 } }));
});

test("a script's errors have a line and a column", async () => {
  const error = await compile("let a = 1\noutput b = simplx()", { name: "a.noise" }).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(ScriptError);
  expect(error).toMatchObject({
    file: "a.noise",
    line: 2,
    column: 12,
    hint: expect.stringContaining("simplex"),
  });
  expect(await noisec.check("let a = nothing")).toMatchObject([
    { severity: "error", sourceLine: "let a = nothing" },
  ]);
  await expect(compile('import "b.noise"\nx')).rejects.toThrow("not among the option 'imports'");
  await expect(compile("fbm(simplex(), octaves: 5)", { limits: { octaves: 4 } })).rejects.toThrow(
    "octaves = 4",
  );
});

test("a program tells its fixed level of detail", async () => {
  const fixedLod = { spacing: 4, nyquist: 2, fade: false, cullLayers: true };
  expect((await compile("x", { fixedLod })).fixedLod).toEqual(fixedLod);
  expect((await compile("x")).fixedLod).toBeUndefined();
});

test("a setting that is not used may need z, in 2D", async () => {
  expect((await compile("stack { layer a = x with t: z }")).sample(3, 0)).toBe(3);
});

test("a resolver tells two imports of one path apart", async () => {
  const texts: Record<string, string> = {
    "script>util": "let v = 1",
    "script>a": 'import "util"\nlet v = util.v',
    "script>a>util": "let v = 20",
  };
  const resolver: noisec.ImportResolver = (path, importer) => ({
    name: `${importer}>${path}`,
    text: texts[`${importer}>${path}`] ?? "",
  });
  expect(
    (await compile('import "util"\nimport "a"\nutil.v + a.v', { resolver })).sample(0, 0),
  ).toBe(21);
});

test("a function reads its arrays when it is called", async () => {
  const program = await compile("x");
  const out = new Float32Array(1);
  const look = { style: "gray", range: [0, 1] } as const;
  const drawing = [0, 1].map((start) =>
    noisec.drawMap(program.fill({ size: [1, 1], start }, { out }), [1, 1], look),
  );
  expect((await Promise.all(drawing)).map(({ data }) => data[0])).toEqual([0, 255]);
});

test("the JIT keeps conditions across the pieces of a very long routine", async () => {
  const terms = Array.from({ length: 900 }, (_, i) => i);
  const sum = (of: (i: number) => string): string =>
    terms.map((i) => `(if c${i} then ${of(i)} else 0.5)`).join(" + ");
  const conditions = terms.map((i) => `let c${i} = f32(x * y) > ${i}\n`).join("");
  const program = await compile(
    `${conditions}let a = ${sum((i) => `${i}.25`)}\noutput b = ${sum((i) => `a * ${i}`)}`,
  );
  expect(program.fill(grid, { backend: "jit" })).toEqual(program.fill(grid, { backend: "scalar" }));
});

test("a script's file may be in UTF-16", async () => {
  expect((await compile(Buffer.from("\ufeff# é\r\nx + 1", "utf16le"))).sample(1, 0)).toBe(2);
});

test("an outline counts as strings do, and the formatter lays out", async () => {
  const text = "# é🏔\nlet a = perlin(2)\noutput b = a +";
  const { tokens, nodes } = await noisec.outline(text);
  const textOf = ({ span }: { span: noisec.Span }): string => text.slice(span.begin, span.end);
  expect(tokens.slice(0, 3).map((token) => [token.kind, textOf(token)])).toEqual([
    ["comment", "# é🏔"],
    ["keyword", "let"],
    ["field", "a"],
  ]);
  expect(nodes.filter(({ isBuiltin }) => isBuiltin).map(textOf)).toEqual(["perlin(2)"]);
  expect(await noisec.formatScript("let a=1+2")).toBe("let a = 1 + 2\n");
  await expect(noisec.formatScript(text)).rejects.toThrow(ScriptError);
});

test("a wrong argument is named, and nothing is written", async () => {
  const program = await compile(script);
  const out = new Float32Array(1200).fill(7);
  const wrong: [grid: object, options: object, cause: string][] = [
    [grid, { sead: 1 }, "'sead' is not among the options"],
    [grid, { seed: 1.5 }, "the seed must be"],
    [grid, { seed: 2 ** 60 }, "a bigint of 64 bits"],
    [grid, { parameters: { height: "3" } }, "the parameter 'height' must be a number, not '3'"],
    [grid, { parameters: { height: 101 } }, "height"],
    [grid, { parameters: new Map() }, "must be a plain object"],
    [grid, { output: "hils" }, "hills"],
    [grid, { output: "trees" }, "scatter"],
    [grid, { backend: "gpu" }, "one of auto, scalar, simd, jit"],
    [grid, { out: new Uint8Array(1200) }, "of type Float32Array"],
    [grid, { data: { mask: { values: new Uint8Array(16), size: [2, 2] } } }, "one channel"],
    [{ size: [40, 31] }, {}, "needs 1240 values, not 1200"],
    [{ size: [4.5, 3] }, {}, "size along x must be a whole number"],
    [{ size: [-4, 3] }, {}, "negative"],
    [{ size: 512 }, {}, "must be an array"],
    [{ size: [4, 3], step: [1, 1, 1] }, {}, "step needs 2 numbers, not 3"],
    [{ size: [65536, 65536] }, {}, "too large"],
  ];
  for (const [where, options, cause] of wrong) {
    const fill = (): unknown => program.fill(where as noisec.Grid, { out, ...options });
    expect(fill).toThrow(ArgumentError);
    expect(fill).toThrow(cause);
  }
  expect(new Set(out)).toEqual(new Set([7]));
  expect(() => program.sample([1, 2, 3, 4])).toThrow("needs the option dims");
  expect(() => program.fill({ size: [23170, 23170] })).toThrow("no room");
});

test("progress can cancel a call, and may dispose of its program", async () => {
  const program = await compile(script);
  const large = { size: [1500, 1500] };
  const stop = (): never => {
    throw new RangeError("enough");
  };
  expect(() => program.fill(large, { backend: "scalar", progress: stop })).toThrow(RangeError);
  const corner = program.sample(1499, 1499);
  expect(program.fill(large, { backend: "simd", progress: () => program.dispose() }).at(-1)).toBe(
    corner,
  );
  expect(() => program.fill(grid)).toThrow("the program has been disposed of");
});

test("auto interprets first, and then takes the JIT whether or not the host pauses", async () => {
  const [pausing, busy] = [await compile(script), await compile(script)];
  const first = pausing.fill(grid);
  expect(pausing.backend()).toBe("simd");
  await expect.poll(() => pausing.backend()).toBe("jit");
  expect(pausing.fill(grid)).toEqual(first);
  for (let fills = 0; fills < 1e5 && busy.backend() !== "jit"; fills++) busy.fill(grid);
  expect(busy.backend()).toBe("jit");
});

test("1,000 compiles leave memory flat", async () => {
  const terrain = readFileSync(join(sourceFolder, "examples/terrain.noise"), "utf8");
  const churn = async (rounds: number): Promise<number> => {
    for (let round = 0; round < rounds; round++) {
      const program = await compile(`${terrain}\noutput own = height + ${round}`);
      program.fill(grid, { output: "own", backend: "jit" });
      program.fill(grid);
      program.dispose();
      await expect(compile(`nothing${round}`)).rejects.toThrow(ScriptError);
    }
    return noisec.memoryInUse();
  };
  const before = await churn(20);
  expect((await churn(1000)) - before).toBeLessThan(1000);
});
