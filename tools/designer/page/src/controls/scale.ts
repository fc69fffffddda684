import { clamp, roundUp, significant } from "../numbers";
import type { Formal, Pair, Parameter } from "../protocol";

/** The values that a slider passes through. Others can still be typed. */
export interface Scale {
  min: number;
  max: number;
  isLog?: boolean;
  isWhole?: boolean;
  /** If its ends come from the present value: the size of the field beside that, or else 0. */
  fittedTo?: number;
}

/** The table of built-ins gives what is allowed; these are the parts of it that are of use. */
const useful: Record<string, Scale> = {
  frequency: { min: 1e-4, max: 1, isLog: true },
  feature_size: { min: 1, max: 1e4, isLog: true },
  by: { min: 0.01, max: 100, isLog: true },
  octaves: { min: 1, max: 12 },
  lacunarity: { min: 1, max: 4 },
  gain: { min: 0, max: 1 },
  seed: { min: 0, max: 100 },
  strength: { min: 0, max: 8 },

  t: { min: 0, max: 1 },
  angle: { min: -3.2, max: 3.2 },
};

/** For a number of which nothing is known but its size, and perhaps that of the field beside it. */
function scaleAround(value: number, fieldSize: number, isSigned: boolean): Scale {
  const fittedTo = fieldSize > 0 ? roundUp(fieldSize) : 0;
  const own = value === 0 ? 0 : roundUp(clamp(2 * Math.abs(value), 1e-30, 1e30));
  const reach = Math.max(own, fittedTo) || 1;
  return { min: isSigned || value <= 0 ? -reach : 0, max: reach, fittedTo };
}

function widened(scale: Scale, value: number): Scale {
  if (scale.isLog && value <= 0) return scale;
  return { ...scale, min: Math.min(scale.min, value), max: Math.max(scale.max, value) };
}

function limited(scale: Scale, limits: Pair, value: number): Scale {
  // The least positive number is a limit, but no place for a slider to stop.
  const tiny = scale.isWhole ? 1 : Math.min(value, scale.max / 100);
  const least = limits[0] > 0 && limits[0] < 1e-300 ? tiny : limits[0];
  return {
    ...scale,
    min: clamp(scale.min, least, limits[1]),
    max: clamp(scale.max, least, limits[1]),
  };
}

/** `fieldSize` is that of the values which the number is added to or compared with, or else 0. */
export function scaleOf(
  { name, kind, range }: Pick<Formal, "name" | "kind" | "range">,
  value: number,
  fieldSize = 0,
): Scale {
  const limits = range ?? [-Infinity, Infinity];
  const isWhole = kind === "integer" && Number.isInteger(value);
  const base =
    (Object.hasOwn(useful, name) ? useful[name] : undefined) ??
    (limits[1] - limits[0] <= 100
      ? { min: limits[0], max: limits[1] }
      : scaleAround(
          value,
          isWhole ? Math.max(fieldSize, 10) : fieldSize,
          name === "offset" || (fieldSize > 0 && name !== "amplitude"),
        ));
  return limited({ ...widened(base, value), isWhole }, limits, value);
}

/** `uses` is what the script's uses of the parameter ask of it. */
export function scaleOfParameter(
  { kind, min, max }: Parameter,
  uses: Pick<Formal, "kind" | "range">,
  value: number,
  fieldSize: number,
): Scale {
  const isWhole = kind === "integer" || uses.kind === "integer";
  const range: Pair = [
    Math.max(min ?? -Infinity, uses.range?.[0] ?? -Infinity),
    Math.min(max ?? Infinity, uses.range?.[1] ?? Infinity),
  ];
  if (min === null || max === null || max - min >= 2 ** 31) {
    return scaleOf({ name: "", kind: isWhole ? "integer" : "value", range }, value, fieldSize);
  }
  return limited(
    { min, max, isWhole, isLog: !isWhole && min > 0 && max / min >= 100 },
    range,
    value,
  );
}

/** What follows the name of a `param` that has this scale. */
export function declarationFor({ min, max, isWhole }: Scale, value: number): string {
  return `${isWhole ? ": i32" : ""} = ${value} in [${Math.min(min, value)}, ${Math.max(max, value)}]`;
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

export function valueAt({ min, max, isLog, isWhole }: Scale, position: number): number {
  if (isWhole) return clamp(Math.round(position), Math.ceil(min), Math.floor(max));
  return clamp(isLog ? significant(10 ** position, 3) : position, min, max);
}
