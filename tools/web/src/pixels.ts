import { typeOf } from "./arrays.js";
import * as C from "./c.g.js";
import { allocate, bytesOf, type Call } from "./call.js";
import { axes, count, only, refuse, whole } from "./checks.js";
import { ArgumentError } from "./errors.js";
import { c, initialize } from "./library.js";
import { Owned } from "./owned.js";

/** The data of an `image` or a `volume`. */
export interface PixelData {
  /** One value for each pixel, x fastest. Integers stand for 0 to 1. */
  values: Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array;
  /** Two numbers for an image, and three for a volume. */
  size: ArrayLike<number>;
  /** The position of the first pixel; by default 0. */
  origin?: ArrayLike<number>;
}

type Description = Pick<
  C.Structs["pixels"],
  "values" | "length" | "type" | "dims" | "size" | "origin"
>;

function describe(
  data: PixelData,
  what: string,
  copy: (values: ArrayBufferView) => number,
): Description {
  only(data, ["values", "size", "origin"], `the members of ${what}`);
  const { values } = data;
  const type = typeOf(values);
  if (type !== "u8" && type !== "u16" && type !== "f32")
    refuse(`the values of ${what}`, "a Uint8Array, a Uint16Array or a Float32Array", values);
  const size = axes(data.size, [2, 3], `the size of ${what}`, count);
  const length = size.reduce((product, side) => product * side);
  if (values.length !== length) {
    const advice = values.length === 4 * length ? "; give one channel of an RGBA picture" : "";
    throw new ArgumentError(
      `${what} is ${size.join("x")}, so it needs ${length} values, not ${values.length}${advice}`,
    );
  }
  const dims = size.length;
  const origin = data.origin ? axes(data.origin, [dims], `the origin of ${what}`, whole) : [];
  return { values: copy(values), length, type: C.TYPE_NAMES.indexOf(type), dims, size, origin };
}

/** A copy of some data in noisec's memory. Plain `PixelData` is copied there for each call. */
export class Pixels extends Owned {
  readonly #description: Description;

  private constructor(description: Description) {
    super(() => c._free(description.values));
    this.#description = description;
  }

  static async from(data: PixelData): Promise<Pixels> {
    if (!c) await initialize();
    const copy = (values: ArrayBufferView): number => {
      const memory = allocate(values.byteLength);
      c.HEAPU8.set(bytesOf(values), memory);
      return memory;
    };
    return new Pixels(describe(data, "the data", copy));
  }

  /** @internal */
  static forCall(call: Call, name: string, data: Pixels | PixelData): Description {
    const what = `the data '${name}'`;
    if (!(data instanceof Pixels)) return describe(data, what, (values) => call.copyOf(values));
    data.lendTo(call, what);
    return data.#description;
  }
}
