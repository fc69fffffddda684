// Holds the package to what `scalar` gave in a native noisec, for the cases of cases.cpp.

import { check, compile, type FillOptions, type Program, type Values } from "noisec";

type Bytes = number[];

interface Probe {
  size: number[];
  start: number[];
  origin: Bytes;
  step: Bytes;
  points: Bytes;
  min: Bytes;
  max: Bytes;
  options: {
    seed: string;
    parameters: Record<string, Bytes>;
    data: Record<
      string,
      { type: "u8" | "u16" | "f32"; values: Bytes; dims: number; size: number[]; origin: number[] }
    >;
    lod?: { spacing: Bytes; nyquist: Bytes; fade: boolean; cullLayers: boolean };
  };
  ofGrid: number[];
  ofPoints: number[];
  ofScatter?: number;
}

export interface Case {
  seed: number;
  text: string;
  module: string;
  dims: 2 | 3;
  file: Bytes;
  spoiled: { text: string; errors: [line: number, column: number, message: string][] };
  probes: Probe[];
}

const doubles = (bytes: Bytes): number[] => [...new Float64Array(new Uint8Array(bytes).buffer)];
const double = (bytes: Bytes): number => doubles(bytes)[0] ?? 0;

function hashOf(values: Values): number {
  return new Uint8Array(values.buffer).reduce(
    (hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0,
    0x811c9dc5,
  );
}

function mapped<From, To>(
  all: Record<string, From>,
  change: (each: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(all).map(([name, each]) => [name, change(each)]));
}

function optionsOf({ seed, parameters, data, lod }: Probe["options"]): FillOptions {
  const arrays = { u8: Uint8Array, u16: Uint16Array, f32: Float32Array };
  return {
    seed: BigInt(seed),
    parameters: mapped(parameters, double),
    data: mapped(data, ({ type, values, dims, size, origin }) => ({
      values: new arrays[type](new Uint8Array(values).buffer),
      size: size.slice(0, dims),
      origin: origin.slice(0, dims),
    })),
    lod: lod && { ...lod, spacing: double(lod.spacing), nyquist: double(lod.nyquist) },
  };
}

/** The calls that gave other bits. */
function faultsOf(program: Program, dims: 2 | 3, probe: Probe, backend: "simd" | "jit"): string[] {
  const options = { ...optionsOf(probe.options), backend };
  const axes = (all: number[]): number[] => all.slice(0, dims);
  const grid = {
    size: axes(probe.size),
    start: axes(probe.start),
    origin: axes(doubles(probe.origin)),
    step: axes(doubles(probe.step)),
  };
  const points = doubles(probe.points).filter((_, index) => index % 3 < dims);
  const listed = Object.values(program.sampleMany(points, { ...options, dims }));
  const agreements = {
    grid: `${Object.values(program.fillMany(grid, options)).map(hashOf)}` === `${probe.ofGrid}`,
    points: `${listed.map(hashOf)}` === `${probe.ofPoints}`,
    scatter:
      probe.ofScatter === undefined ||
      hashOf(program.scatter(axes(doubles(probe.min)), axes(doubles(probe.max)), options).ids) ===
        probe.ofScatter,
    single: true,
  };
  if (points.length > 0 && listed[0]?.length === points.length / dims) {
    const [x = 0, y = 0, z = 0] = points;
    const one = dims === 2 ? program.sample(x, y, options) : program.sample(x, y, z, options);
    agreements.single = Object.is(one, Math.fround(listed[0][0] ?? 0));
  }
  return Object.entries(agreements).flatMap(([call, agrees]) =>
    agrees ? [] : `${backend} ${call}`,
  );
}

export async function randomFaults(cases: Case[]): Promise<{ checked: number; faults: string[] }> {
  const faults: string[] = [];
  let checked = 0;
  for (const { seed, text, module, dims, file, spoiled, probes } of cases) {
    try {
      const options = { imports: { "part.noise": module }, limits: { sampleCost: 1e8 } };
      const program = await compile(text, options);
      const found = probes.flatMap((probe) => [
        ...faultsOf(program, dims, probe, "simd"),
        ...faultsOf(program, dims, probe, "jit"),
      ]);
      if (`${program.toBytes()}` !== `${file}`) found.push("program file");
      const errors = (await check(spoiled.text, options)).map(({ line, column, message }) => [
        line,
        column,
        message,
      ]);
      if (`${errors}` !== `${spoiled.errors}`)
        found.push(`${errors} in place of ${spoiled.errors}`);
      if (found.length > 0) faults.push(`${seed}: ${[...new Set(found)]}`);
      program.dispose();
      checked += 1;
    } catch (error) {
      faults.push(`${seed}: ${error}`);
    }
  }
  return { checked, faults };
}
