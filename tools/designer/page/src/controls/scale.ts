import { clamp, roundUp, significant } from "../numbers";
import type { Formal, Pair, Parameter } from "../protocol";

/** The values that a slider passes through. Others can still be typed. */
export interface Scale {
  min: number;
  max: number;
  isLog?: boolean;
  isWhole?: boolean;
  /** Its ends come from the present value. */
  isFitted?: boolean;
}

/** The table of built-ins gives what is allowed; these are the parts of it that are of use. */
const useful: Record<string, Scale> = {
  frequency: { min: 1e-4, max: 1, isLog: true },
  feature_size: { min: 1, max: 1e4, isLog: true },
  octaves: { min: 1, max: 12 },
  lacunarity: { min: 1, max: 4 },
  gain: { min: 0, max: 1 },
  seed: { min: 0, max: 100 },
  strength: { min: 0, max: 8 },
  steps: { min: 1, max: 20 },
  t: { min: 0, max: 1 },
  angle: { min: -3.2, max: 3.2 },
};

/** For a number of which nothing is known but its present size. */
export function scaleAround(value: number, isSigned = false): Scale {
  const reach = roundUp(clamp(2 * Math.abs(value), 1e-30, 1e30) + (value === 0 ? 1 : 0));
  return { min: isSigned || value <= 0 ? -reach : 0, max: reach, isFitted: true };
}

function widened(scale: Scale, value: number): Scale {
  if (scale.isLog && value <= 0) return scale;
  return { ...scale, min: Math.min(scale.min, value), max: Math.max(scale.max, value) };
}

function limited(scale: Scale, [min, max]: Pair): Scale {
  return { ...scale, min: clamp(scale.min, min, max), max: clamp(scale.max, min, max) };
}

export function scaleOfFormal({ name, kind, range }: Formal, value: number): Scale {
  const limits = range ?? [-Infinity, Infinity];
  const isNarrow = limits[1] - limits[0] <= 100;
  const base =
    (Object.hasOwn(useful, name) ? useful[name] : undefined) ??
    (isNarrow ? { min: limits[0], max: limits[1] } : scaleAround(value, name === "offset"));
  // The least positive number is a limit, but no place for a slider to stop.
  const least = limits[0] > 0 ? Math.max(limits[0], Math.min(value, base.max / 1000)) : limits[0];
  return { ...limited(widened(base, value), [least, limits[1]]), isWhole: kind === "integer" };
}

export function scaleOfParameter({ kind, min, max }: Parameter, value: number): Scale {
  const isWhole = kind === "integer";
  if (min === null || max === null || max - min >= 2 ** 31) {
    const around = scaleAround(isWhole ? Math.max(Math.abs(value), 5) : value, value < 0);
    return { ...limited(around, [min ?? -Infinity, max ?? Infinity]), isWhole };
  }
  return { min, max, isWhole, isLog: !isWhole && min > 0 && max / min >= 100 };
}

/** A range input's own numbers. */
export function track({ min, max, isLog, isWhole }: Scale): {
  min: number;
  max: number;
  step: number;
} {
  if (isLog) return { min: Math.log10(min), max: Math.log10(max), step: 0.01 };
  const step = isWhole || max <= min ? 1 : 10 ** Math.floor(Math.log10((max - min) / 80));
  // Outwards to whole steps, so that the stops are round numbers.
  const end = (value: number, round: (steps: number) => number): number =>
    significant(round(significant(value / step, 12)) * step, 12);
  return { min: end(min, Math.floor), max: end(max, Math.ceil), step: significant(step, 1) };
}

export function positionOf({ min, max, isLog }: Scale, value: number): number {
  return isLog ? Math.log10(clamp(value, min, max)) : clamp(value, min, max);
}

export function valueAt({ min, max, isLog }: Scale, position: number): number {
  return clamp(isLog ? significant(10 ** position, 3) : position, min, max);
}
