// The host's side of worker.cpp, as a library for Emscripten. The page's worker gives `isGivenUp`.
addToLibrary({ noisec_is_given_up: () => Module.isGivenUp() });
