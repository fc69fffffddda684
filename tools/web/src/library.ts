import type { Functions } from "./c.g.js";
import { only } from "./checks.js";
import { ArgumentError, NoisecError } from "./errors.js";
import { instanceOf } from "./instance.js";

/** The C API, with the few functions that only this package has. */
interface Library extends Functions {
  HEAPU8: Uint8Array;
  UTF8ToString(text: number, most?: number): string;
  _malloc(bytes: number): number;
  _free(memory: number): void;
  _noisec_memory_in_use(): number;
  _noisec_progress_callback(): number;
  _noisec_resolver_callback(): number;
}

/** It is there once `initialize` has finished. From then on, no call waits to read its arguments. */
export let c: Library;

/** The host's functions that a running call may call back, by their `user_data`. */
export const callbacks: ((...given: number[]) => number)[] = [];

export interface InitializeOptions {
  /** The file `noisec.wasm`: its address, its bytes, or a module that is compiled from them. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
}

export const files = {
  /** Node.js puts its own in this place. */
  async read(address: string | URL): Promise<BufferSource> {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} answers ${response.status}`);
    return response.arrayBuffer();
  },
};

async function load(wasm: NonNullable<InitializeOptions["wasm"]>): Promise<void> {
  const found = typeof wasm === "string" || wasm instanceof URL ? await files.read(wasm) : wasm;
  const module = found instanceof WebAssembly.Module ? found : await WebAssembly.compile(found);
  const callBack = (index: number, ...given: number[]): number => callbacks[index]?.(...given) ?? 1;
  c = await instanceOf(module, { callBack });
}

let loading: Promise<void> | undefined;

/**
 * Loads noisec, once. Every other function does that itself, from beside this script. So call this
 * first only to load it early, or from another place.
 */
export async function initialize(options: InitializeOptions = {}): Promise<void> {
  only(options, ["wasm"]);
  const { wasm } = options;
  if (wasm && loading)
    throw new ArgumentError("noisec is loaded already, so it is too late for 'wasm'");
  loading ??= load(wasm ?? new URL("./noisec.wasm", import.meta.url)).catch((cause: Error) => {
    loading = undefined;
    throw new NoisecError(`cannot load noisec.wasm: ${cause.message}`, { cause });
  });
  return loading;
}

/** How many bytes of its own memory noisec is using. */
export function memoryInUse(): number {
  return c ? c._noisec_memory_in_use() : 0;
}
