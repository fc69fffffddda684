// Reads and writes the C API's structs in noisec's memory, by their generated layouts.

import { layouts, type Structs } from "./c.g.js";
import { c } from "./library.js";

export type StructName = keyof Structs;

type Loose<Value> = Value extends number
  ? number | bigint | boolean
  : Value extends string
    ? string
    : { [Key in keyof Value]?: Loose<Value[Key]> };
export type Given<Name extends StructName> = Loose<Structs[Name]> | Record<string, never>;

/** Gives the address of a copy of a string. */
type KeepText = (text: string) => number;

/** How the values of one type lie in memory. */
interface Codec {
  size: number;
  read(place: number): unknown;
  write(place: number, value: never, keep: KeepText): void;
}

let bytes: Uint8Array | undefined;
let view: DataView;

/** Its array is replaced whenever the memory grows. */
export function memory(): DataView {
  if (bytes !== c.HEAPU8) [bytes, view] = [c.HEAPU8, new DataView(c.HEAPU8.buffer)];
  return view;
}

const wide: Codec = {
  size: 8,
  read: (place) => Number(memory().getBigInt64(place, true)),
  write: (place, value) => memory().setBigInt64(place, BigInt(value), true),
};

const codecs: Record<string, Codec> = {
  Uint8: {
    size: 1,
    read: (place) => memory().getUint8(place),
    write: (place, value) => memory().setUint8(place, value),
  },
  Int32: {
    size: 4,
    read: (place) => memory().getInt32(place, true),
    write: (place, value) => memory().setInt32(place, value, true),
  },
  Uint32: {
    size: 4,
    read: (place) => memory().getUint32(place, true),
    write: (place, value) => memory().setUint32(place, value, true),
  },
  Float32: {
    size: 4,
    read: (place) => memory().getFloat32(place, true),
    write: (place, value) => memory().setFloat32(place, value, true),
  },
  Float64: {
    size: 8,
    read: (place) => memory().getFloat64(place, true),
    write: (place, value) => memory().setFloat64(place, value, true),
  },
  BigInt64: wide,
  BigUint64: wide,
  text: {
    size: 4,
    read: (place) => c.UTF8ToString(memory().getUint32(place, true)),
    write(place, value, keep) {
      // First, since it may grow the memory.
      const address = keep(value);
      memory().setUint32(place, address, true);
    },
  },
};

function arrayCodec(element: Codec, length: number): Codec {
  return {
    size: element.size * length,
    read: (place) =>
      Array.from({ length }, (_, index) => element.read(place + index * element.size)),
    write(place, values: never[], keep) {
      values.forEach(
        (value, index) => void element.write(place + index * element.size, value, keep),
      );
    },
  };
}

function structCodec({ size, fields }: (typeof layouts)[StructName]): Codec {
  const members = new Map(
    Object.entries<readonly [offset: number, type: string, length?: number]>(fields).map(
      ([key, [offset, type, length]]) => [
        key,
        { offset, codec: length ? arrayCodec(codecOf(type), length) : codecOf(type) },
      ],
    ),
  );
  return {
    size,
    read: (place) =>
      Object.fromEntries(
        [...members].map(([key, { offset, codec }]) => [key, codec.read(place + offset)]),
      ),
    write(place, values: Record<string, never>, keep) {
      if (members.has("struct_size")) memory().setUint32(place, size, true);
      for (const key in values) {
        const [member, value] = [members.get(key), values[key]];
        if (value !== undefined) member?.codec.write(place + member.offset, value, keep);
      }
    },
  };
}

function codecOf(type: string): Codec {
  codecs[type] ??= structCodec(layouts[type as StructName]);
  return codecs[type];
}

export function read<Name extends StructName>(name: Name, place: number): Structs[Name] {
  return codecOf(name).read(place) as Structs[Name];
}

/** It also sets `struct_size`. */
export function write<Name extends StructName>(
  name: Name,
  place: number,
  values: Given<Name>,
  keep: KeepText,
): void {
  codecOf(name).write(place, values as never, keep);
}
