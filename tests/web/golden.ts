// The calls of tests/golden/probes.h, through the package.

import {
  type Backend,
  compile,
  type FillOptions,
  type Output,
  type Program,
  type Values,
} from "noisec";

const probes = [
  {
    seed: 0x0123456789abcdefn,
    spacing: 0,
    size: [21, 10, 3],
    origin: [-7.3, -4.1, 20.5],
    step: [1, 1, 1],
    start: [0, 0, 0],
  },
  {
    seed: 1n,
    spacing: 0,
    size: [32, 5, 2],
    origin: [0.1, 0.2, 0.3],
    step: [1503.7, -977.1, 2011.3],
    start: [-16, 3, -5e9],
  },
  {
    seed: -1n,
    spacing: 0,
    size: [5, 3, 2],
    origin: [1e12, -1e12, 3e10],
    step: [0.7, 13.1, 5],
    start: [0, 0, 0],
  },
  {
    seed: 42n,
    spacing: 24,
    size: [70, 2, 2],
    origin: [100, 30, -200],
    step: [24, 24, 24],
    start: [7, 0, 1],
  },
];
const picture = Uint8Array.of(
  9,
  200,
  41,
  255,
  0,
  77,
  130,
  18,
  240,
  63,
  5,
  171,
  88,
  1,
  222,
  35,
  150,
  99,
  254,
  12,
  47,
  190,
  70,
  128,
);
const coordinates = Array.from({ length: 57 }, (_, i) => (((i * i * 7919) % 60013) - 30000) / 16);

class Hash {
  value = 0n;

  /** As in C, memory starts full of a mark, and words at the end that still hold it do not count. */
  add(values: Values): void {
    const words = new Uint32Array(Math.ceil(values.byteLength / 4)).fill(0xffdeadbe);
    new Uint8Array(words.buffer).set(new Uint8Array(values.buffer));
    for (const word of words.subarray(0, words.findLastIndex((each) => each !== 0xffdeadbe) + 1)) {
      const mixed = BigInt.asUintN(64, (this.value ^ BigInt(word)) * 0x9e3779b97f4a7c15n);
      this.value = BigInt.asUintN(64, (mixed ^ (mixed >> 32n)) + 1n);
    }
  }
}

function optionsOf(
  program: Program,
  { seed, spacing }: (typeof probes)[number],
  backend: Backend,
): FillOptions {
  const data = program.parameters.flatMap(({ name, kind }) => {
    if (kind === "image")
      return [[name, { values: picture.slice(0, 12), size: [4, 3], origin: [-2, -1] }]];
    return kind === "volume"
      ? [[name, { values: picture, size: [4, 3, 2], origin: [-2, -1, 20] }]]
      : [];
  });
  return { seed, backend, lod: spacing > 0 && { spacing }, data: Object.fromEntries(data) };
}

function sampleOne(program: Program, output: Output, point: number[], given: FillOptions): Values {
  const options = { ...given, output: output.name };
  if (output.type !== "f32" || output.components2d > 1 || output.components3d > 1)
    return program.sample([point], options);
  const [x = 0, y = 0, z] = point;
  return Float32Array.of(
    z === undefined ? program.sample(x, y, options) : program.sample(x, y, z, options),
  );
}

function fieldHashes(program: Program, fields: Output[], dims: 2 | 3, backend: Backend): bigint[] {
  const hashes = fields.map(() => new Hash());
  const add = (arrays: Values[]): void => {
    for (const [index, values] of arrays.entries()) hashes[index]?.add(values);
  };
  const outputs = fields.map(({ name }) => name);
  for (const probe of probes) {
    const options = optionsOf(program, probe, backend);
    const [size = [], origin, step, start] = [
      probe.size,
      probe.origin,
      probe.step,
      probe.start,
    ].map((all) => all.slice(0, dims));
    add(Object.values(program.fillMany({ size, origin, step, start }, { ...options, outputs })));
    add(
      Object.values(
        program.sampleMany(coordinates.slice(0, 19 * dims), { ...options, outputs, dims }),
      ),
    );
    for (const first of [0, 1, 2])
      add(
        fields.map((output) =>
          sampleOne(program, output, coordinates.slice(first, first + dims), options),
        ),
      );
  }
  return hashes.map(({ value }) => value);
}

function scatterHash(program: Program, output: string, dims: 2 | 3, backend: Backend): bigint {
  const [ofPositions, ofIds] = [new Hash(), new Hash()];
  for (const probe of probes) {
    const min = probe.origin.slice(0, dims);
    const max = min.map((each) => each + (dims === 2 ? 110 : 30));
    const { positions, ids } = program.scatter(min, max, {
      ...optionsOf(program, probe, backend),
      output,
    });
    ofPositions.add(positions);
    ofIds.add(ids);
  }
  return ofPositions.value ^ ofIds.value;
}

/** The lines of hashes.txt, for scripts by their names. */
export async function goldenLines([scripts, backend]: [Record<string, string>, Backend]): Promise<
  string[]
> {
  const lines: string[] = [];
  for (const [script, text] of Object.entries(scripts)) {
    const program = await compile(text);
    for (const dims of [2, 3] as const) {
      const outputs = program.outputs.filter((output) =>
        dims === 2 ? output.has2d : output.has3d,
      );
      const fields = outputs.filter(({ isScatter }) => !isScatter);
      const hashes = fieldHashes(program, fields, dims, backend);
      for (const output of outputs) {
        const hash =
          hashes[fields.indexOf(output)] ?? scatterHash(program, output.name, dims, backend);
        lines.push(`${script} ${dims} ${output.name} ${hash.toString(16).padStart(16, "0")}`);
      }
    }
    program.dispose();
  }
  return lines;
}
