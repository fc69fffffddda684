// The host's side of jit.cpp, as a library for Emscripten.
addToLibrary({
  noisec_link_module__deps: ["$addFunction", "$stringToUTF8"],
  noisec_link_module: (bytes, size, cause, causeSize) => {
    try {
      const module = new WebAssembly.Module(HEAPU8.subarray(bytes, bytes + size));
      const { exports } = new WebAssembly.Instance(module, { host: { memory: wasmMemory } });
      return addFunction(exports.run);
    } catch (error) {
      stringToUTF8(error.message, cause, causeSize);
      return 0;
    }
  },

  noisec_unlink_module__deps: ["$removeFunction"],
  noisec_unlink_module: (entry) => removeFunction(entry),
});
