#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noisec/accelerator.hpp"
#include "noisec/generator.hpp"
#include "noisec/program.hpp"
#include "noisec/visibility.h"

namespace noisec {

/// What jit() gives. Its members are for noisec's own libraries.
class Backend;

/// The instruction sets that the `simd` back end is built for.
enum class SimdLevel { sse2, avx2, avx512, neon, wasm };

[[nodiscard]] NOISEC_API std::string_view to_string(SimdLevel level);

/// The levels that this CPU can run, best last.
[[nodiscard]] NOISEC_API std::vector<SimdLevel> simd_levels();

struct LoadOptions {
    /// The outputs to compute, in the order of the buffers; by default the program's first.
    /// Several outputs share the work that they have in common.
    std::vector<std::string> outputs{};
    BackendKind backend = BackendKind::automatic;
    /// Holds the `simd` back end to one level; by default it takes the CPU's best.
    std::optional<SimdLevel> simd_level{};
};

struct EngineOptions {
    /// Whether `auto` may start a thread to compile on. If not, it interprets until
    /// Generator::prepare is called.
    bool background_compile = true;
    /// For how many sets of outputs the JIT's code is kept between loads. Code also goes when its
    /// program is dropped, and stays while a generator uses it.
    std::size_t cache_capacity = 64;
    /// Is offered each fill of the generators that are loaded for `gpu`.
    std::shared_ptr<Accelerator> accelerator{};
};

/// Owns the back ends, and turns programs into generators. Threads may share one.
///
///     noisec::Engine engine(noisec::jit());
///     noisec::Generator terrain = engine.load(program, {.outputs = {"height"}});
class NOISEC_API Engine {
public:
    /// An engine with the interpreters and, if one is given, a JIT.
    explicit Engine(std::shared_ptr<Backend> jit = nullptr, const EngineOptions& options = {});

    /// Throws Error for an unknown output, or a back end that cannot run here.
    /// The generator may outlive both the engine and `program`.
    [[nodiscard]] Generator load(const Program& program, const LoadOptions& options = {}) const;

private:
    struct NOISEC_HIDDEN State;
    std::shared_ptr<State> state_;
};

}  // namespace noisec
