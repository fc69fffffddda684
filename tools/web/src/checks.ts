// JavaScript passes any value, and memory would turn a wrong one into 0 or NaN without a word.

import { ArgumentError } from "./errors.js";

export function refuse(what: string, wanted: string, value: unknown): never {
  const isObject = Object(value) === value;
  const shown = isObject
    ? `a value of type ${Object(value).constructor?.name}`
    : `${String(value)}`;
  throw new ArgumentError(
    `${what} must be ${wanted}, not ${typeof value === "string" ? `'${shown}'` : shown}`,
  );
}

export function number(value: unknown, what: string): number {
  return typeof value === "number" ? value : refuse(what, "a number", value);
}

export function whole(value: unknown, what: string): number {
  return Number.isSafeInteger(value) ? Number(value) : refuse(what, "a whole number", value);
}

export function positive(value: unknown, what: string): number {
  return number(value, what) > 0 ? Number(value) : refuse(what, "above 0", value);
}

export function count(value: unknown, what: string): number {
  return whole(positive(value, what), what);
}

export function flag(value: unknown, what: string): boolean {
  return typeof value === "boolean" ? value : refuse(what, "true or false", value);
}

export function text(value: unknown, what: string): string {
  if (typeof value !== "string") refuse(what, "a string", value);
  if (value.includes("\0")) throw new ArgumentError(`${what} has a zero character in it`);
  return value;
}

/** Its place among the names. */
export function choice(value: unknown, names: readonly unknown[], what: string): number {
  const index = names.indexOf(value);
  return index >= 0 ? index : refuse(what, `one of ${names.join(", ")}`, value);
}

export function entries<Value>(given: Record<string, Value>, what: string): [string, Value][] {
  if (Object.prototype.toString.call(given) !== "[object Object]")
    refuse(what, "a plain object", given);
  return Object.entries(given).filter(([, value]) => value !== undefined);
}

/** Refuses a misspelled option, which would otherwise be passed over. */
export function only(given: object, known: readonly string[], what = "the options"): void {
  for (const [key] of entries(given as Record<string, unknown>, what)) {
    if (!known.includes(key))
      throw new ArgumentError(`'${key}' is not among ${what}: ${known.join(", ")}`);
  }
}

export function list<Item>(given: ArrayLike<Item>, what: string): Item[] {
  return Array.isArray(given) || ArrayBuffer.isView(given)
    ? Array.from(given as ArrayLike<Item>)
    : refuse(what, "an array", given);
}

/** An array with a number for each axis, of which there are one of `allowed`. */
export function axes(
  given: ArrayLike<number>,
  allowed: number[],
  what: string,
  check: (value: unknown, what: string) => number,
): number[] {
  const all = list(given, what);
  if (!allowed.includes(all.length))
    throw new ArgumentError(`${what} needs ${allowed.join(" or ")} numbers, not ${all.length}`);
  return all.map((value, axis) => check(value, `${what} along ${"xyz"[axis]}`));
}
