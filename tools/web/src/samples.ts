// The arrays that go into a fill, and come out of it.

import { arrayTypes, typeOf, type Values } from "./arrays.js";
import * as C from "./c.g.js";
import { type Call, copyOut } from "./call.js";
import { axes, choice, list, number, refuse } from "./checks.js";
import type { Output } from "./description.js";
import { ArgumentError } from "./errors.js";

/** A list of `[x, y]` or `[x, y, z]`, or one flat array of all their numbers, which needs `dims`. */
export type Points = ArrayLike<number> | readonly ArrayLike<number>[];

/** @internal */
export function dimsOf(dims: unknown): number {
  return 2 + choice(dims, [2, 3], "dims");
}

/** @internal */
export function flatPoints(
  points: Points,
  given?: number,
): { numbers: Float64Array; dims: number } {
  const all = typeOf(points) ? (points as Values) : list<unknown>(points, "the points");
  if (typeof all[0] === "object") {
    const rows = all as ArrayLike<number>[];
    const dims =
      given === undefined ? axes(rows[0] ?? [], [2, 3], "a point", number).length : dimsOf(given);
    return {
      numbers: Float64Array.from(rows.flatMap((row) => axes(row, [dims], "each point", number))),
      dims,
    };
  }
  if (given === undefined && all.length > 0)
    throw new ArgumentError("a flat array of points needs the option dims, which is 2 or 3");
  const dims = dimsOf(given ?? 2);
  if (all.length % dims !== 0)
    throw new ArgumentError(`${all.length} numbers are no whole number of ${dims}D points`);
  const checked = Array.isArray(all) ? all.map((each) => number(each, "each coordinate")) : all;
  return { numbers: checked instanceof Float64Array ? checked : new Float64Array(checked), dims };
}

/** @internal Has `fill` write each output to noisec's memory, and copies that to the host's. */
export function filledArrays(
  call: Call,
  targets: { output: Output; out: Values | undefined }[],
  { dims, samples }: { dims: number; samples: number },
  fill: (buffers: number, count: bigint) => number,
): Values[] {
  const planned = targets.map(({ output, out }) => {
    const { name } = output;
    const type = out === undefined ? output.type : typeOf(out);
    if (type !== output.type && type !== "f32") {
      const allowed = new Set([arrayTypes[output.type].name, "Float32Array"]);
      refuse(`the array for '${name}'`, `of type ${[...allowed].join(" or ")}`, out);
    }
    const length = samples * (dims === 2 ? output.components2d : output.components3d);
    if (out && out.length < length)
      throw new ArgumentError(`the array for '${name}' needs ${length} values, not ${out.length}`);
    const bytes = length * arrayTypes[type].BYTES_PER_ELEMENT;
    return { out, type, length, bytes, values: call.memory(bytes) };
  });
  const buffers = planned.map(({ values, length, type }) => ({
    values,
    length,
    type: C.TYPE_NAMES.indexOf(type),
  }));
  call.check(fill(call.structs("typed_buffer", buffers), BigInt(buffers.length)));
  return planned.map(({ out, type, length, bytes, values }) =>
    copyOut(values, out ?? new arrayTypes[type](length), bytes),
  );
}
