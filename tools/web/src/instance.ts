import instantiate from "#emscripten";

/** Starts a program that Emscripten built, from a module that is compiled already. */
export function instanceOf<Exports>(module: WebAssembly.Module, hooks = {}): Promise<Exports> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void => void WebAssembly.instantiate(module, imports).then(done).catch(reject);
    instantiate<Exports>({ ...hooks, instantiateWasm }).then(resolve, reject);
  });
}
