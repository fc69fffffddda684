#pragma once

#include <optional>

#include "bench/fastnoise2.hpp"
#include "noisec/noisec.hpp"

namespace noisec::bench {

struct Setup {
    /// Holds noisec and its peer to one instruction set; by default each takes its best.
    std::optional<SimdLevel> level;
    Engine engine;

    /// With its code made, for grids or points of `dims`.
    [[nodiscard]] Generator load(std::string_view script, BackendKind backend, int dims,
                                 Layout layout = Layout::grid) const {
        Generator generator =
            engine.load(compile(script), {.backend = backend, .simd_level = level});
        generator.prepare(dims, layout);
        return generator;
    }
};

inline constexpr std::string_view headline = "fbm(simplex(frequency: 0.005), octaves: 5)";

/// Every kernel on every back end.
void register_kernels(const Setup& setup);
/// Compile times, the first chunk, and single samples.
void register_latency(const Setup& setup);
/// How time changes with threads, samples, script size and level of detail.
void register_scaling(const Setup& setup);
/// How soon hostile scripts are refused, slow fills are cancelled and compiles are abandoned.
void register_limits(const Setup& setup);
/// Erosion, and drawing maps.
void register_terrain(const Setup& setup);
/// `interpolate`, `over_cells`, `surface`, `pixels` and `scatter`, each against what it saves.
void register_worlds(const Setup& setup);
/// Fields with their gradients, against their values alone.
void register_gradients(const Setup& setup);
/// The module `terrain`, against a plain fractal.
void register_modules(const Setup& setup);
/// Exported kernels against the JIT. It runs the C compilers that it finds.
void register_exports(const Setup& setup);
void register_versus(const Setup& setup, const FastNoise2& peer);

}  // namespace noisec::bench
