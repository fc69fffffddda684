// The C++ side of measure.py's comparison.
#include <chrono>
#include <cstdint>
#include <optional>

#include <noisec/noisec.hpp>

namespace {

constexpr std::int64_t side = 512;

std::optional<noisec::Generator>& generator() {
    static std::optional<noisec::Generator> loaded;
    return loaded;
}

}  // namespace

extern "C" void load_script(const char* script) {
    generator() = noisec::Engine(noisec::jit())
                      .load(noisec::compile(script), {.backend = noisec::BackendKind::jit});
}

/// Returns the seconds that it took to fill `count` grids in a row.
extern "C" double time_fills(int count, int threads, float* values) {
    const noisec::FillOptions options{.seed = 42, .threads = threads};
    const auto began = std::chrono::steady_clock::now();
    for (int i = 0; i < count; ++i) {
        generator()->fill(noisec::Grid2{.size = {side, side}, .start = {i * side, 0}},
                          std::span(values, side * side), options);
    }
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}
