// Maps and erosion, for heights of the host's own.

import { typeOf } from "./arrays.js";
import * as C from "./c.g.js";
import { Call, copyOut, wordAt } from "./call.js";
import {
  axes,
  choice,
  count,
  flag,
  list,
  number,
  only,
  positive,
  refuse,
  whole,
} from "./checks.js";
import { ArgumentError } from "./errors.js";
import { c, initialize } from "./library.js";
import { type Progress, progressFor, seedOf } from "./options.js";

export type MapStyle = (typeof C.MAP_NAMES)[number];

export interface MapOptions {
  /** By default "biomes". */
  style?: MapStyle;
  /** The heights at the two ends of the colours. */
  range?: readonly [low: number, high: number];
  /** Floods the map up to this share of the range. By default only "biomes" has a sea. */
  seaLevel?: number;
  /** Multiplies every slope before it is shaded; 0 turns shading off. */
  relief?: number;
  /** The difference between neighbouring samples that is shaded as a slope of 45 degrees. */
  rise?: number;
}

/** It is what `new ImageData(data, width, height)` takes: red, green, blue and alpha. */
export interface Picture {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

export interface ErosionOptions {
  /** Each drops 500 droplets for each 256 by 256 samples; by default 50. */
  passes?: number;
  seed?: number | bigint;
  /** For a map that repeats along those axes, so that it still tiles. True is both. */
  wrap?: boolean | "x" | "y" | "xy";
  progress?: Progress;
}

/** Amounts are sums of heights. */
export interface ErosionReport {
  droplets: number;
  /** All that droplets took up. */
  eroded: number;
  /** What they carried over the edge. */
  lost: number;
}

/** @internal */
export const mapKeys = ["style", "range", "seaLevel", "relief", "rise"];

/** @internal To C, a range or a rise of zero means the default, so those are refused here. */
export function mapOptionsFor(
  call: Call,
  { style, range, seaLevel, relief, rise }: MapOptions,
): number {
  const [low = 0, high = 0, ...more] = list(range ?? [], "the range").map((end) =>
    number(end, "each end of the range"),
  );
  if (range && (!(low < high) || range.length < 2 || more.length > 0))
    throw new ArgumentError(`the range must be [low, high], with low below high, not [${range}]`);
  return call.struct("map_options", {
    style: choice(style ?? "biomes", C.MAP_NAMES, "the style"),
    range: { low, high },
    sea_level: number(seaLevel ?? 0, "the sea level"),
    has_sea_level: seaLevel !== undefined,
    relief: number(relief ?? 1, "the relief"),
    has_relief: true,
    rise: rise === undefined ? 0 : positive(rise, "the rise"),
  });
}

/** @internal */
export function pictureOf(
  call: Call,
  [width = 0, height = 0]: number[],
  draw: (rgba: number, length: bigint) => number,
): Picture {
  const bytes = 4 * width * height;
  const rgba = call.memory(bytes);
  call.check(draw(rgba, BigInt(bytes)));
  return { data: copyOut(rgba, new Uint8ClampedArray(bytes)), width, height };
}

function sizeOf(values: ArrayLike<number>, size: ArrayLike<number>, dims: number): number[] {
  const sides = axes(size, [dims], "the size", count);
  const length = sides.reduce((product, side) => product * side);
  if (values.length !== length)
    throw new ArgumentError(
      `a size of ${sides.join("x")} needs ${length} values, not ${values.length}`,
    );
  return sides;
}

function sizeOfHeights(heights: Float32Array, size: ArrayLike<number>): number[] {
  if (typeOf(heights) !== "f32") refuse("the heights", "a Float32Array", heights);
  return sizeOf(heights, size, 2);
}

/**
 * Draws any heights, by default over their extremes. With `hasBorder`, the outermost samples only
 * shade their neighbours, so tiles with one `range` and `rise` join without a seam.
 */
export async function drawMap(
  heights: Float32Array,
  size: ArrayLike<number>,
  options: MapOptions & { hasBorder?: boolean } = {},
): Promise<Picture> {
  if (!c) await initialize();
  only(options, [...mapKeys, "hasBorder"]);
  const has_border = flag(options.hasBorder ?? false, "hasBorder");
  const drawn = sizeOfHeights(heights, size).map((side) =>
    has_border ? count(side - 2, "a side less its border") : side,
  );
  return Call.run((call) => {
    const source = {
      has_border,
      heights: call.copyOf(heights),
      length: heights.length,
      size: drawn,
    };
    const [map, look] = [call.struct("height_map", source), mapOptionsFor(call, options)];
    return pictureOf(call, drawn, (rgba, length) => c._noisec_draw_map(map, look, 1, rgba, length));
  });
}

/** As 256 colours, of which those that it lacks are black. */
function paletteOf(palette: readonly ArrayLike<number>[]): Uint8Array {
  const levels = list(palette, "the palette").flatMap((colour) => {
    const own = list(colour, "each colour");
    if (own.length !== 3 || own.some((level) => level !== (level & 255)))
      throw new ArgumentError(`a colour must be three whole numbers from 0 to 255, not [${own}]`);
    return own;
  });
  if (palette.length > 256) refuse("the palette's length", "at most 256", palette.length);
  return Uint8Array.from({ length: 3 * 256 }, (_, index) => levels[index] ?? 0);
}

/**
 * Draws the lit faces of the voxels that are not 0, from above, with y up. A `palette` has the red,
 * green and blue of each block id.
 */
export async function drawVoxels(
  solid: Uint8Array,
  size: ArrayLike<number>,
  options: { palette?: readonly ArrayLike<number>[] } = {},
): Promise<Picture> {
  if (!c) await initialize();
  only(options, ["palette"]);
  if (typeOf(solid) !== "u8") refuse("the voxels", "a Uint8Array", solid);
  return Call.run((call) => {
    const sides = call.copyOf(BigInt64Array.from(sizeOf(solid, size, 3), BigInt));
    const [voxels, height] = [call.copyOf(solid), call.memory(8)];
    const width = call.word((place) => c._noisec_voxel_picture_size(sides, place, height));
    const volume = [voxels, BigInt(solid.length), sides] as const;
    const palette = options.palette && call.copyOf(paletteOf(options.palette));
    return pictureOf(call, [width, wordAt(height)], (...rgba) =>
      palette
        ? c._noisec_draw_voxels_with_palette(...volume, palette, ...rgba)
        : c._noisec_draw_voxels(...volume, ...rgba),
    );
  });
}

/** Carves valleys into a whole map, in place. If `progress` throws, it stays as it was. */
export async function erode(
  heights: Float32Array,
  size: ArrayLike<number>,
  options: ErosionOptions = {},
): Promise<ErosionReport> {
  if (!c) await initialize();
  only(options, ["passes", "seed", "wrap", "progress"]);
  const [width = 0, height = 0] = sizeOfHeights(heights, size);
  const passes = whole(options.passes ?? 50, "passes");
  if (passes !== (passes | 0)) refuse("passes", "a number of 32 bits", passes);
  const wrap = options.wrap === true ? "xy" : options.wrap || "";
  if (wrap !== "") choice(wrap, ["x", "y", "xy"], "wrap, if it is not true or false,");
  return Call.run((call) => {
    const settings = call.struct("erosion_options", {
      threads: 1,
      seed: seedOf(options.seed),
      wrap: [wrap.includes("x"), wrap.includes("y")],
      ...progressFor(call, options.progress),
    });
    const map = call.copyOf(heights);
    const { droplets, eroded, lost } = call.answer("erosion_report", (report) =>
      c._noisec_erode(
        map,
        BigInt(heights.length),
        BigInt(width),
        BigInt(height),
        passes,
        settings,
        report,
      ),
    );
    copyOut(map, heights);
    return { droplets, eroded, lost };
  });
}
