// The measurements themselves, which run in each kind of host.

// @ts-expect-error: it is installed only where the benchmark runs.
import FastNoiseLite from "fastnoise-lite";
import { compile, initialize } from "noisec";
// @ts-expect-error: so is this.
import { createNoise2D, createNoise3D } from "simplex-noise";

export interface Shape {
  name: string;
  text: string;
  output?: string;
  side: number;
  dims: 2 | 3;
  /** The exported object, linked with driver.c. */
  object: number[];
  /** Whether the script is five octaves of simplex, which the other packages can do too. */
  hasPeers?: boolean;
}

type Fills = Record<string, () => unknown>;

/** The best of several rounds, in which all take turns, so that the engine has optimised each. */
async function nanosecondsEach(fills: Fills, samples: number): Promise<Record<string, number>> {
  const best: Record<string, number> = {};
  for (let round = 0; round < 8; round++) {
    for (const [name, fill] of Object.entries(fills)) {
      const start = performance.now();
      let count = 0;
      for (; performance.now() - start < 60; count++) fill();
      best[name] = Math.min(
        best[name] ?? Infinity,
        (1e6 * (performance.now() - start)) / count / samples,
      );
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }
  return best;
}

/** Each loop is written out, since a shared one would make the engine's calls slower. */
function peers(side: number, dims: number, out: Float32Array): Fills {
  const [simplex2, simplex3, lite] = [createNoise2D(), createNoise3D(), new FastNoiseLite()];
  lite.SetNoiseType(FastNoiseLite.NoiseType.OpenSimplex2);
  lite.SetFractalType(FastNoiseLite.FractalType.FBm);
  lite.SetFractalOctaves(5);
  lite.SetFrequency(0.005);
  const depth = dims === 3 ? side : 1;
  return {
    "simplex-noise": () => {
      for (let z = 0, i = 0; z < depth; z++)
        for (let y = 0; y < side; y++)
          for (let x = 0; x < side; x++) {
            let sum = 0;
            for (
              let octave = 0, f = 0.005, weight = 16 / 31;
              octave < 5;
              octave++, f *= 2, weight /= 2
            )
              sum += weight * (dims === 3 ? simplex3(x * f, y * f, z * f) : simplex2(x * f, y * f));
            out[i++] = sum;
          }
    },
    "fastnoise-lite": () => {
      for (let z = 0, i = 0; z < depth; z++)
        for (let y = 0; y < side; y++)
          for (let x = 0; x < side; x++)
            out[i++] = dims === 3 ? lite.GetNoise(x, y, z) : lite.GetNoise(x, y);
    },
  };
}

export async function timeShape({
  text,
  output,
  side,
  dims,
  object,
  hasPeers,
}: Shape): Promise<Record<string, number>> {
  const program = await compile(text);
  const grid = { size: Array(dims).fill(side) };
  const out = new Float32Array(side ** dims);
  const { instance } = await WebAssembly.instantiate(new Uint8Array(object));
  const { fill, memory } = instance.exports as {
    fill(side: number): number;
    memory: WebAssembly.Memory;
  };
  const exported = new Float32Array(memory.buffer, fill(side), out.length);
  if (`${exported}` !== `${program.fill(grid, { output, backend: "jit" })}`)
    throw new Error("the object gives other values");
  return nanosecondsEach(
    {
      jit: () => program.fill(grid, { output, out, backend: "jit" }),
      simd: () => program.fill(grid, { output, out, backend: "simd" }),
      object: () => fill(side),
      ...(hasPeers && peers(side, dims, out)),
    },
    out.length,
  );
}

/** In milliseconds, from a host that has not loaded noisec yet. */
export async function timeFirstUse(text: string): Promise<Record<string, number>> {
  let start = performance.now();
  const lap = (): number => {
    const taken = performance.now() - start;
    start += taken;
    return taken;
  };
  await initialize();
  const load = lap();
  const program = await compile(text);
  const script = lap();
  program.prepare();
  const jit = lap();
  program.fill({ size: [16, 16] }, { backend: "jit" });
  return { load, script, jit, "first fill": lap() };
}
