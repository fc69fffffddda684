import type { Frame, Triple } from "../protocol";
import { colourOfBlock, hasBlockIds } from "./blocks";

// Each side of the threshold goes from its colour at the surface to that far from it.
const rock: [Triple, Triple] = [
  [196, 170, 128],
  [70, 66, 72],
];
const air: [Triple, Triple] = [
  [74, 118, 168],
  [18, 28, 46],
];
const notANumber: Triple = [255, 138, 128];

/** The pixels of an upright slice, with y up: blocks in their colours, or else rock and air. */
export function paintSlice(frame: Frame, threshold: number): ImageData {
  const { values, min, max } = frame;
  const [width, height] = frame.request.size;
  const hasIds = hasBlockIds(frame);
  const image = new ImageData(width, height);
  image.data.fill(255);
  values.forEach((value, index) => {
    const at = 4 * ((height - 1 - Math.floor(index / width)) * width + (index % width));
    const isSolid = value > threshold;
    const own = Number.isNaN(value)
      ? notANumber
      : hasIds && (isSolid ? colourOfBlock(value) : air[1]);
    const [near, far] = own ? [own, own] : isSolid ? rock : air;
    const depth = Math.sqrt((value - threshold) / (((isSolid ? max : min) ?? 0) - threshold)) || 0;
    for (const channel of [0, 1, 2] as const) {
      image.data[at + channel] =
        near[channel] + (far[channel] - near[channel]) * Math.min(depth, 1);
    }
  });
  return image;
}
