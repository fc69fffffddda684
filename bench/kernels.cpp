#include "bench/suites.hpp"

namespace noisec::bench {
namespace {

/// Reports each back end's samples per second, and the JIT's over scalar's.
void add_kernel(const Setup& setup, const std::string& name, const std::string& script,
                Workload workload) {
    add("kernel/" + name + "/" + workload.name(), [&setup, script,
                                                   workload](benchmark::State& state) {
        std::vector<float> out(workload.samples());
        const FillOptions options{.threads = 1};
        constexpr std::array backends{BackendKind::scalar, BackendKind::simd, BackendKind::jit};
        std::vector<Contestant> contestants;
        for (const BackendKind backend : std::span(backends).first(jit() ? 3 : 2)) {
            contestants.emplace_back(
                [&, generator = setup.load(script, backend, workload.dims)](std::uint64_t n) {
                    workload.fill(generator, n, out, options);
                });
        }
        const std::vector<double> seconds = take_turns(state, contestants, 2);
        for (std::size_t i = 0; i < seconds.size(); ++i) {
            state.counters[std::string(to_string(backends.at(i)))] =
                static_cast<double>(workload.samples()) / seconds[i];
        }
        state.counters["over_scalar"] = seconds.front() / seconds.back();
    })->Iterations(11);
}

}  // namespace

void register_kernels(const Setup& setup) {
    const std::vector<std::pair<std::string, std::string>> scripts{
        {"simplex", "simplex()"},
        {"simplex_smooth", "simplex_smooth()"},
        {"perlin", "perlin()"},
        {"value", "value()"},
        {"value_cubic", "value_cubic()"},
        {"white", "white()"},
        {"cellular", "cellular()"},
        {"cellular_f4", "cellular(returns: f4)"},
        {"cellular_edge", "cellular(returns: edge)"},
        {"cellular_poisson", "cellular(points: poisson)"},
        {"cell_center", "cell_center().x"},
        {"warp_simplex", "length(warp_offset())"},
        {"warp_simplex_reduced", "length(warp_offset(kind: simplex_reduced))"},
        {"warp_grid", "length(warp_offset(kind: grid))"},
    };
    for (const auto& [name, script] : scripts) {
        add_kernel(setup, name, script, {2, 256});
        add_kernel(setup, name, script, {3, 32});
    }
}

}  // namespace noisec::bench
