#include <algorithm>
#include <random>

#include "bench/suites.hpp"
#include "bench/workload.hpp"

namespace noisec::bench {
namespace {

const FillOptions one_thread{.threads = 1};

/// A field alone, and with its gradient as a second output.
struct Pair {
    Pair(const Setup& setup, const std::string& field, int dims, Layout layout, std::size_t count)
        : alone(setup.load(field, BackendKind::jit, dims, layout)),
          values(count),
          slopes(count * static_cast<std::size_t>(dims)) {
        const Program both = compile("output f = " + field + "\noutput slope = gradient(f)");
        with_gradient = setup.engine.load(
            both, with_all_outputs(both, {.backend = BackendKind::jit, .simd_level = setup.level}));
        with_gradient.prepare(dims, layout);
    }

    void report(benchmark::State& state, const std::array<Contestant, 2>& contestants,
                std::uint64_t batch) const {
        const std::vector<double> seconds = take_turns(state, contestants, batch);
        state.counters["ns"] = seconds[1] * 1e9 / static_cast<double>(values.size());
        state.counters["over_value"] = seconds[1] / seconds[0];
    }

    Generator alone;
    Generator with_gradient = alone;
    std::vector<float> values;
    std::vector<float> slopes;
};

void on_grid(benchmark::State& state, const Setup& setup, const std::string& field,
             const Workload& work) {
    Pair pair(setup, field, work.dims, Layout::grid, work.samples());
    const auto both = [&](std::uint64_t n) {
        const auto [x, y, z] = work.start(n);
        const std::int64_t side = work.side;
        if (work.dims == 2) {
            pair.with_gradient.fill(Grid2{.size = {side, side}, .start = {x, y}},
                                    {pair.values, pair.slopes}, one_thread);
        } else {
            pair.with_gradient.fill(Grid3{.size = {side, side, side}, .start = {x, y, z}},
                                    {pair.values, pair.slopes}, one_thread);
        }
    };
    pair.report(state,
                {[&](std::uint64_t n) { work.fill(pair.alone, n, pair.values, one_thread); }, both},
                work.dims == 2 ? 4 : 32);
}

template <std::size_t Dims>
void at_points(benchmark::State& state, const Setup& setup, const std::string& field) {
    std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the same points in every run
    std::uniform_real_distribution<double> anywhere(-10000, 10000);
    std::vector<Point<Dims>> points(65536);
    for (Point<Dims>& point : points) {
        std::ranges::generate(point, [&] { return anywhere(random); });
    }
    Pair pair(setup, field, Dims, Layout::points, points.size());
    pair.report(state,
                {[&](std::uint64_t /*n*/) { pair.alone.sample(points, pair.values, one_thread); },
                 [&](std::uint64_t /*n*/) {
                     pair.with_gradient.sample(points, {pair.values, pair.slopes}, one_thread);
                 }},
                4);
}

}  // namespace

void register_gradients(const Setup& setup) {
    const std::string five(headline);
    const std::vector<std::pair<std::string, std::string>> fields{
        {"simplex", five},
        {"perlin", "fbm(perlin(frequency: 0.005), octaves: 5)"},
        {"ridged", "ridged(simplex(frequency: 0.005), octaves: 5)"},
        {"warped", "warp(" + five + ", amplitude: 30, frequency: 0.01)"},
        {"cellular", "cellular(frequency: 0.01)"}};
    for (const auto& [name, field] : fields) {
        const std::string prefix = "gradients/" + name + "/";
        for (const Workload work : {Workload{2, 512}, Workload{3, 32}}) {
            add(prefix + work.name(), [&setup, own = field, work](benchmark::State& state) {
                on_grid(state, setup, own, work);
            })->Iterations(31);
        }
        add(prefix + "points_2d", [&setup, own = field](benchmark::State& state) {
            at_points<2>(state, setup, own);
        })->Iterations(21);
        add(prefix + "points_3d", [&setup, own = field](benchmark::State& state) {
            at_points<3>(state, setup, own);
        })->Iterations(21);
    }
}

}  // namespace noisec::bench
