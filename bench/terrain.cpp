#include <fstream>
#include <sstream>

#include <benchmark/benchmark.h>

#include "bench/suites.hpp"

namespace noisec::bench {
namespace {

Generator landscape(const Setup& setup) {
    std::ostringstream script;
    script << std::ifstream(NOISEC_EXAMPLES "/landscape.noise").rdbuf();
    return setup.load(script.str(), BackendKind::jit, 2);
}

void erode_map(benchmark::State& state, const Setup& setup) {
    const Grid2 grid{.size = {state.range(0), state.range(0)}};
    std::vector<float> heights(grid.buffer_size());
    landscape(setup).fill(grid, heights);
    double droplets = 0;
    while (state.KeepRunning()) {
        std::vector<float> eroded = heights;
        const ErosionOptions options{.passes = 50, .threads = static_cast<int>(state.range(1))};
        droplets += static_cast<double>(erode(eroded, grid.size, options).droplets);
    }
    state.counters["droplets"] = {droplets, benchmark::Counter::kIsRate};
}

/// All that a redraw takes: the fill, finding the range and the rise, and the shading.
void draw_biomes(benchmark::State& state, const Setup& setup) {
    const Generator generator = landscape(setup);
    const Grid2 grid{.size = {512, 512}};
    std::vector<std::uint8_t> rgba(4 * grid.buffer_size());
    FillOptions options{.threads = 1};
    while (state.KeepRunning()) {
        ++options.seed;
        draw_map(generator, grid, rgba, {}, options);
    }
}

}  // namespace

void register_terrain(const Setup& setup) {
    benchmark::RegisterBenchmark("terrain/erode", erode_map, std::cref(setup))
        ->ArgNames({"side", "threads"})
        ->ArgsProduct({{512, 1024}, {1, 2}})
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("terrain/draw_map", draw_biomes, std::cref(setup))
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

}  // namespace noisec::bench
