import * as C from "./c.g.js";

/** The samples of one output: x fastest, then y, then z, with a vector's components together. */
export type Values =
  Float32Array | Float64Array | Uint8Array | Uint16Array | Int32Array | Uint32Array;

export type ValueType = (typeof C.TYPE_NAMES)[number];

/** @internal */
export const arrayTypes = {
  f32: Float32Array,
  f64: Float64Array,
  u8: Uint8Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
};

/** @internal By its tag, since an array from another frame is no `instanceof` ours. */
export function typeOf(array: unknown): ValueType | undefined {
  const tag = Object(array)[Symbol.toStringTag]?.replace("Clamped", "");
  return C.TYPE_NAMES.find((type) => arrayTypes[type].name === tag);
}
