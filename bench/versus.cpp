#include <algorithm>
#include <random>

#include "bench/suites.hpp"

namespace noisec::bench {
namespace {

using Node = FastNoise2::Node;

constexpr Workload map{2, 512};
constexpr Workload chunk{3, 16};
constexpr Workload block{3, 64};
constexpr std::size_t point_count = 65536;

/// One field, as each of the two says it.
struct Match {
    std::string name;
    std::string script;
    Node graph;
};

Node source(std::string_view type, float frequency) {
    return {type, {{"Feature Scale", 1 / frequency}}};
}

Node fbm(std::string_view type, float frequency, int octaves) {
    return {"FractalFBm", {{"Source", source(type, frequency)}, {"Octaves", octaves}}};
}

Node binary(std::string_view type, Node left, decltype(FastNoise2::Setting::value) right) {
    return {type, {{"LHS", std::move(left)}, {"RHS", std::move(right)}}};
}

Match five_octaves(const std::string& kernel, std::string_view type) {
    return {"fbm_" + kernel, "fbm(" + kernel + "(frequency: 0.005), octaves: 5)",
            fbm(type, 0.005F, 5)};
}

/// FastNoise2's fractals do not scale their sums to [-1, 1], so its factors are about half ours.
Match voxel_world() {
    const Node map_of{"RemoveDimension",
                      {{"Source", fbm("Simplex", 0.002F, 9)}, {"Remove Dimension", 1}}};
    const Node y{"Gradient", {{"Multiplier", 1.0F, 1}}};
    const Node ground =
        binary("Subtract", binary("Add", binary("Multiply", map_of, 32.0F), 128.0F), y);
    const Node tunnels =
        binary("Subtract", {"Abs", {{"Source", fbm("Simplex", 0.02F, 3)}}}, 0.175F);
    return {"voxel_world",
            "let height = 128 + 64 * flat(fbm(simplex(frequency: 0.002), octaves: 9))\n"
            "let caves = 40 * (abs(fbm(simplex(frequency: 0.02, seed: 1), octaves: 3)) - 0.1)\n"
            "output density = min(height - y, caves)",
            binary("Min", ground, binary("Multiply", tunnels, 23.0F))};
}

/// `ours` and `theirs` make a contestant from a back end, and from one of the peer's graphs.
template <class Ours, class Theirs>
void compete(benchmark::State& state, const Setup& setup, const FastNoise2& peer,
             const Match& match, std::size_t samples, Ours ours, Theirs theirs) {
    std::vector<Contestant> contestants{ours(BackendKind::jit), ours(BackendKind::simd)};
    for (const SimdLevel level : setup.level ? std::vector{*setup.level} : simd_levels()) {
        contestants.push_back(theirs(peer.build(match.graph, level)));
    }
    const std::vector<double> seconds =
        take_turns(state, contestants, std::max<std::size_t>(1, 8 * map.samples() / 2 / samples));
    const double peer_best = *std::min_element(seconds.begin() + 2, seconds.end());
    state.counters["jit_ratio"] = peer_best / seconds[0];
    state.counters["simd_ratio"] = peer_best / seconds[1];
    state.counters["jit"] = static_cast<double>(samples) / seconds[0];
    state.counters["peer"] = static_cast<double>(samples) / peer_best;
}

void add_grid(const Setup& setup, const FastNoise2& peer, const Match& match, Workload workload) {
    add("versus/" + match.name + "/" + workload.name(), [&setup, &peer, match,
                                                         workload](benchmark::State& state) {
        std::vector<float> out(workload.samples());
        const FillOptions options{.seed = 1, .threads = 1};
        const auto ours = [&](BackendKind backend) -> Contestant {
            return [&, generator = setup.load(match.script, backend, workload.dims)](
                       std::uint64_t n) { workload.fill(generator, n, out, options); };
        };
        const auto theirs = [&](const FastNoise2::Graph& graph) -> Contestant {
            return [&, graph](std::uint64_t n) { peer.fill(graph, workload, n, out); };
        };
        compete(state, setup, peer, match, workload.samples(), ours, theirs);
    })->Iterations(41);
}

/// The field in 4D, on a cube of samples whose w is a parameter.
void add_slice(const Setup& setup, const FastNoise2& peer, const Match& match) {
    constexpr Workload cube{3, 32};
    add("versus/" + match.name + "/4d/" + cube.name(), [&setup, &peer, match,
                                                        cube](benchmark::State& state) {
        const std::string script =
            "param time = 0\noutput slice = at(" + match.script + ", x, y, z, time)";
        const auto time = [](std::uint64_t n) { return static_cast<float>(n * 37 % 1000); };
        std::vector<float> out(cube.samples());
        const auto ours = [&](BackendKind backend) -> Contestant {
            return [&, generator = setup.load(script, backend, 3)](std::uint64_t n) {
                cube.fill(generator, n, out,
                          {.seed = 1, .parameters = {{"time", time(n)}}, .threads = 1});
            };
        };
        const auto theirs = [&](const FastNoise2::Graph& graph) -> Contestant {
            return [&, graph](std::uint64_t n) { peer.fill_slice(graph, cube, n, time(n), out); };
        };
        compete(state, setup, peer, match, cube.samples(), ours, theirs);
    })->Iterations(41);
}

template <std::size_t Dims>
void add_points(const Setup& setup, const FastNoise2& peer, const Match& match) {
    add("versus/" + match.name + "/points_" + std::to_string(Dims) + "d",
        [&setup, &peer, match](benchmark::State& state) {
            std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the same points in every run
            std::uniform_real_distribution<float> anywhere(-10000, 10000);
            std::vector<Point<Dims>> points(point_count);
            std::vector<std::vector<float>> columns(Dims);
            for (Point<Dims>& point : points) {
                for (std::size_t axis = 0; axis < Dims; ++axis) {
                    point[axis] = columns[axis].emplace_back(anywhere(random));
                }
            }
            std::vector<float> out(point_count);
            const FillOptions options{.seed = 1, .threads = 1};
            const auto ours = [&](BackendKind backend) -> Contestant {
                return [&, generator = setup.load(match.script, backend, Dims, Layout::points)](
                           std::uint64_t) { generator.sample(points, out, options); };
            };
            const auto theirs = [&](const FastNoise2::Graph& graph) -> Contestant {
                return [&, graph](std::uint64_t) { peer.sample(graph, columns, out); };
            };
            compete(state, setup, peer, match, point_count, ours, theirs);
        })
        ->Iterations(41);
}

}  // namespace

void register_versus(const Setup& setup, const FastNoise2& peer) {
    const Match simplex = five_octaves("simplex", "Simplex");
    const Match perlin = five_octaves("perlin", "Perlin");
    Match cellular{"cellular", "cellular(frequency: 0.01, distance: euclidean_squared)",
                   source("CellularDistance", 0.01F)};
    cellular.graph.settings.push_back({"Distance Function", 1});
    const Match fine{"fine_simplex", "simplex(frequency: 0.3)", source("Simplex", 0.3F)};
    Match warped{"warped", "warp(" + simplex.script + ", amplitude: 30, frequency: 0.01)",
                 source("DomainWarpSimplex", 0.01F)};
    warped.graph.settings.insert(warped.graph.settings.end(),
                                 {{"Source", simplex.graph}, {"Warp Amplitude", 30.0F}});

    const auto grids = [&](const Match& match, std::initializer_list<Workload> workloads) {
        for (const Workload& workload : workloads) {
            add_grid(setup, peer, match, workload);
        }
    };
    grids(simplex, {chunk, map});
    grids(five_octaves("simplex_smooth", "SuperSimplex"), {chunk});
    grids(perlin, {chunk, map});
    grids(five_octaves("value", "Value"), {map});
    grids(cellular, {map, block});
    grids(fine, {map, block});
    grids(warped, {map, {3, 32}});
    add_points<2>(setup, peer, simplex);
    add_points<3>(setup, peer, simplex);
    add_slice(setup, peer, simplex);
    add_slice(setup, peer, perlin);
    grids(voxel_world(), {{3, 32, 8}});
}

}  // namespace noisec::bench
