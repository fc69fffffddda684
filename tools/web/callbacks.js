// The host's side of callbacks.cpp, as a library for Emscripten. src/library.ts gives `callBack`.
addToLibrary({
  noisec_report_progress: (userData, done) => Module.callBack(userData, done),
  noisec_ask_for_import: (userData, path, importer, request) =>
    Module.callBack(userData, path, importer, request),
});
