import type { Pair } from "./protocol";

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function significant(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

/** The least of 1, 2, 5, 10, 20 and so on that is not below `value`, which is above 0. */
export function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  const factor = [1, 2, 5].find((each) => each * decade >= value) ?? 10;
  return significant(factor * decade, 1);
}

/** The ends of a range, with enough digits to tell them well apart. */
export function rounded([low, high]: Pair, leastDigits: number): Pair {
  const size = Math.max(Math.abs(low), Math.abs(high));
  const needed = high > low ? Math.ceil(Math.log10(size / (high - low))) + 2 : 9;
  const digits = clamp(needed || 0, leastDigits, 9);
  return [significant(low, digits), significant(high, digits)];
}

/** The fewest digits that read back as this f32. */
export function float32Text(value: number): string {
  for (let digits = 1; digits < 9; digits++) {
    if (Math.fround(significant(value, digits)) === value) return `${significant(value, digits)}`;
  }
  return `${significant(value, 9)}`;
}

export function parseFinite(text: string): number | undefined {
  const value = Number(text);
  return text.trim() !== "" && Number.isFinite(value) ? value : undefined;
}

/** As `--seed` reads it: any signed or unsigned 64-bit value. It comes back unsigned. */
export function parseSeed(text: string): string | undefined {
  const match = /^([+-]?)(\d+|0x[\da-f]+)$/i.exec(text.trim());
  if (!match?.[2]) return undefined;
  const value = BigInt(match[2]) * (match[1] === "-" ? -1n : 1n);
  return value >= -(2n ** 63n) && value < 2n ** 64n ? `${BigInt.asUintN(64, value)}` : undefined;
}
