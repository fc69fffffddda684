import * as C from "./c.g.js";
import { text } from "./checks.js";
import { ArgumentError, NoisecError, ProgramFileError } from "./errors.js";
import { c, callbacks } from "./library.js";
import { type Given, memory, read, type StructName, write } from "./structs.js";

const encoder = new TextEncoder();

/** The memory and the callbacks of one use of the C API, which all end with it. */
export class Call {
  private readonly endings: (() => void)[] = [];
  /** What a callback threw, which must not pass through C++. */
  private thrown: { error: unknown } | undefined;

  static run<Result>(work: (call: Call) => Result): Result {
    const call = new Call();
    try {
      return work(call);
    } finally {
      for (const ending of call.endings.reverse()) ending();
    }
  }

  atEnd(ending: () => void): void {
    this.endings.push(ending);
  }

  /** Throws the error that a status stands for. */
  check(status: number): void {
    if (this.thrown) throw this.thrown.error;
    if (status === C.OK) return;
    const message = c.UTF8ToString(c._noisec_last_error());
    if (status === C.ERROR_FILE) throw new ProgramFileError(message);
    const isArgument = status === C.ERROR_ARGUMENT || status === C.ERROR_SHORT_BUFFER;
    throw isArgument ? new ArgumentError(message) : new NoisecError(message);
  }

  memory(bytes: number): number {
    const start = allocate(bytes);
    this.atEnd(() => c._free(start));
    return start;
  }

  copyOf(values: ArrayBufferView): number {
    const start = this.memory(values.byteLength);
    c.HEAPU8.set(bytesOf(values), start);
    return start;
  }

  text(value: string, what = "a name"): number {
    return this.copyOf(encoder.encode(`${text(value, what)}\0`));
  }

  names(all: readonly string[]): number {
    return this.copyOf(Uint32Array.from(all, (name) => this.text(name)));
  }

  /** What is left out is zero, but for `struct_size`. */
  structs<Name extends StructName>(name: Name, all: Given<Name>[]): number {
    if (all.length === 0) return 0;
    const { size } = C.layouts[name];
    const start = this.memory(size * all.length);
    c.HEAPU8.fill(0, start, start + size * all.length);
    for (const [index, values] of all.entries())
      write(name, start + index * size, values, (own) => this.text(own));
    return start;
  }

  struct<Name extends StructName>(name: Name, values: Given<Name>): number {
    return this.structs(name, [values]);
  }

  /** The struct that a function fills in. */
  answer<Name extends StructName>(name: Name, ask: (place: number) => number): C.Structs[Name] {
    const place = this.struct(name, {});
    this.check(ask(place));
    return read(name, place);
  }

  /** The pointer, the handle or the count that a function gives. */
  word(ask: (place: number) => number): number {
    const place = this.memory(8);
    this.check(ask(place));
    return wordAt(place);
  }

  /** A handle that is destroyed when the call ends. */
  handle(ask: (place: number) => number, destroy: (handle: number) => void): number {
    const handle = this.word(ask);
    this.atEnd(() => destroy(handle));
    return handle;
  }

  blob(ask: (place: number) => number): Uint8Array<ArrayBuffer> {
    const blob = this.handle(ask, c._noisec_blob_destroy);
    const size = this.memory(8);
    const data = this.word((place) => c._noisec_blob_data(blob, place, size));
    return c.HEAPU8.slice(data, data + wordAt(size));
  }

  /** A list of a handle's, by the functions that count it and that give one item. */
  items<Name extends StructName>(
    name: Name,
    handle: number,
    countOf: (handle: number, place: number) => number,
    itemOf: (handle: number, index: bigint, place: number) => number,
  ): C.Structs[Name][] {
    const place = this.struct(name, {});
    return Array.from({ length: this.word((to) => countOf(handle, to)) }, (_, index) => {
      this.check(itemOf(handle, BigInt(index), place));
      return read(name, place);
    });
  }

  /** The `user_data` that leads to `callback`. If that throws, C++ is told to stop. */
  userData(callback: (...given: number[]) => void): number {
    this.atEnd(() => callbacks.pop());
    const guarded = (...given: number[]): number => {
      try {
        if (!this.thrown) callback(...given);
      } catch (error) {
        this.thrown = { error };
      }
      return this.thrown ? 1 : 0;
    };
    return callbacks.push(guarded) - 1;
  }
}

export function allocate(bytes: number): number {
  const start = bytes < 2 ** 31 ? c._malloc(bytes) : 0;
  if (start === 0) throw new NoisecError(`there is no room for ${bytes} bytes in noisec's 2 GiB`);
  return start;
}

export function wordAt(place: number): number {
  return memory().getUint32(place, true);
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Fills `array` from noisec's memory, or its first `bytes`. */
export function copyOut<Values extends ArrayBufferView>(
  start: number,
  array: Values,
  bytes = array.byteLength,
): Values {
  bytesOf(array).set(c.HEAPU8.subarray(start, start + bytes));
  return array;
}
