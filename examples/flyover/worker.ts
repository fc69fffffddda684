// Fills one chunk for each message.

import { compile, drawMap } from "noisec";
import script from "../range.noise";
import { type Chunk, cells, metresPerUnit, type Place, widthAt } from "./chunks";

const compiling = compile(script);

self.onmessage = async ({ data: { level, x, z } }: MessageEvent<Place>) => {
  const mountains = await compiling;
  const size = [cells + 3, cells + 3];
  const step = widthAt(level) / cells;
  // With level of detail, a far chunk leaves out the gullies that it is too coarse to show.
  const heights = mountains.fill(
    { size, step, start: [x * cells - 1, z * cells - 1] },
    { seed: 7, lod: true },
  );
  const { data: rgba } = await drawMap(heights, size, {
    hasBorder: true,
    range: [-1000, 3000],
    seaLevel: 0.25,
    rise: 0.6 * step * metresPerUnit,
  });
  postMessage({ heights, rgba } satisfies Chunk, { transfer: [heights.buffer, rgba.buffer] });
};
