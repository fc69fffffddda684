#include <benchmark/benchmark.h>

#include "bench/suites.hpp"
#include "bench/workload.hpp"

namespace noisec::bench {
namespace {

const std::string eight_octaves = "fbm(simplex(frequency: 0.002), octaves: 8)";

/// Times a field of `terrain`, with all that it reads, against a plain fractal.
void against_fbm(benchmark::State& state, const Setup& setup, const std::string& field,
                 const FillOptions& options) {
    const Workload work{.dims = 2, .side = 512};
    const Generator own =
        setup.load("import terrain\noutput height = " + field, BackendKind::jit, 2);
    const Generator plain = setup.load(eight_octaves, BackendKind::jit, 2);
    std::vector<float> heights(work.samples());
    const std::array<Contestant, 2> contestants{
        [&](std::uint64_t n) { work.fill(own, n, heights, options); },
        [&](std::uint64_t n) { work.fill(plain, n, heights, {.threads = 1}); }};
    const std::vector<double> seconds = take_turns(state, contestants, 4);
    state.counters["ns"] = seconds[0] * 1e9 / static_cast<double>(work.samples());
    state.counters["over_fbm"] = seconds[0] / seconds[1];
}

}  // namespace

void register_modules(const Setup& setup) {
    const auto enter = [&setup](const std::string& name, const std::string& field,
                                std::optional<Lod> lod = {}) {
        add("modules/" + name, [=, &setup](benchmark::State& state) {
            against_fbm(state, setup, field, {.lod = lod, .threads = 1});
        })->Iterations(21);
    };
    const std::string of_plane = "terrain.gullies(0.6 * x + 0.8 * y, octaves: 5)";
    enter("gullies/of_fbm", "terrain.gullies(" + eight_octaves + ", octaves: 5)");
    enter("gullies/of_plane", of_plane);
    enter("gullies/of_plane/two_octaves_kept", of_plane, Lod{.spacing = 12.5});
    const std::string damped = "terrain.damped_fbm(simplex(frequency: 0.002), 8, wavelength: 500)";
    enter("damped_fbm", damped);
    enter("damped_fbm/four_octaves_kept", damped, Lod{.spacing = 15.625});
}

}  // namespace noisec::bench
