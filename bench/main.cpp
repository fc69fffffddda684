#include <algorithm>
#include <iostream>
#include <span>

#include "bench/suites.hpp"

namespace noisec::bench {
namespace {

constexpr std::string_view usage =
    "noisec_bench [--fastnoise2=LIBRARY] [--level=sse2|avx2|avx512] [--benchmark_filter=REGEX] "
    "...\n";

SimdLevel level_named(std::string_view name) {
    for (const SimdLevel level : simd_levels()) {
        if (to_string(level) == name) {
            return level;
        }
    }
    throw Error("this CPU has no SIMD level '" + std::string(name) + "'");
}

void run(std::span<char* const> arguments) {
    std::optional<FastNoise2> peer;
    std::optional<SimdLevel> level;
    for (const std::string_view argument : arguments) {
        const std::string value(argument.substr(argument.find('=') + 1));
        if (argument.starts_with("--fastnoise2=")) {
            peer.emplace(value);
        } else if (argument.starts_with("--level=")) {
            level = level_named(value);
        } else {
            throw Error("unknown option '" + std::string(argument) + "'\n" + std::string(usage));
        }
    }

    const Setup setup{level, Engine(jit(level))};
    register_kernels(setup);
    register_limits(setup);
    if (jit()) {
        register_exports(setup);
        register_gradients(setup);
        register_latency(setup);
        register_modules(setup);
        register_scaling(setup);
        register_terrain(setup);
        register_worlds(setup);
        if (peer) {
            register_versus(setup, *peer);
        }
    }
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace noisec::bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv, [] { std::cout << noisec::bench::usage; });
    try {
        noisec::bench::run(std::span(argv, static_cast<std::size_t>(argc)).subspan(1));
    } catch (const std::exception& error) {
        std::cerr << "noisec_bench: " << error.what() << '\n';
        return 1;
    }
    return 0;
}
