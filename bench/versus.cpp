#include <algorithm>
#include <cmath>
#include <random>

#include "bench/matches.hpp"
#include "bench/suites.hpp"
#include "c_api/handles.hpp"
#include "noisec/noisec.h"

namespace noisec::bench {
namespace {

constexpr Workload map{2, 512};
constexpr Workload chunk{3, 16};
constexpr Workload block{3, 64};
constexpr std::size_t point_count = 65536;

/// `ours` and `theirs` make a contestant from a back end, and from one of the peer's graphs.
template <class Ours, class Theirs>
void compete(benchmark::State& state, const Setup& setup, const FastNoise2& peer,
             const Match& match, std::size_t samples, Ours ours, Theirs theirs) {
    std::vector<Contestant> contestants{ours(BackendKind::jit), ours(BackendKind::simd)};
    for (const SimdLevel level : setup.level ? std::vector{*setup.level} : simd_levels()) {
        contestants.push_back(theirs(peer.build(match.graph, level)));
    }
    const std::vector<double> seconds = take_turns(
        state, contestants,
        std::max<std::size_t>(1, 4 * map.samples() / std::max<std::size_t>(samples, 64)));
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
            return [&, generator =
                           setup.load(match.script, backend, workload.dims,
                                      workload.size[0] % 16 == 0 ? Layout::grid : Layout::narrow)](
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
std::vector<Point<Dims>> scattered_points() {
    std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the same points in every run
    std::uniform_real_distribution<float> anywhere(-10000, 10000);
    std::vector<Point<Dims>> points(point_count);
    for (Point<Dims>& point : points) {
        std::ranges::generate(point, [&] { return anywhere(random); });
    }
    return points;
}

/// A patch of a sphere, row by row, with points about 1 apart.
std::vector<Point3> patch_of_a_sphere() {
    constexpr int side = 65;
    constexpr double radius = 2000;
    std::vector<Point3> points;
    for (int j = 0; j < side; ++j) {
        for (int i = 0; i < side; ++i) {
            const Point3 on_cube{500.0 + i, 700.0 + j, radius};
            const double scale = radius / std::hypot(on_cube[0], on_cube[1], on_cube[2]);
            points.push_back({on_cube[0] * scale, on_cube[1] * scale, on_cube[2] * scale});
        }
    }
    return points;
}

template <std::size_t Dims>
void add_points(const Setup& setup, const FastNoise2& peer, const Match& match,
                const std::string& name, const std::vector<Point<Dims>>& points) {
    add("versus/" + match.name + "/" + name, [&setup, &peer, match,
                                              points](benchmark::State& state) {
        std::vector<std::vector<float>> columns(Dims);
        for (const Point<Dims>& point : points) {
            for (std::size_t axis = 0; axis < Dims; ++axis) {
                columns[axis].push_back(static_cast<float>(point[axis]));
            }
        }
        std::vector<float> out(points.size());
        const FillOptions options{.seed = 1, .threads = 1};
        const auto ours = [&](BackendKind backend) -> Contestant {
            return [&, generator = setup.load(match.script, backend, Dims, Layout::points)](
                       std::uint64_t) { generator.sample(points, out, options); };
        };
        const auto theirs = [&](const FastNoise2::Graph& graph) -> Contestant {
            return [&, graph](std::uint64_t) { peer.sample(graph, columns, out); };
        };
        compete(state, setup, peer, match, points.size(), ours, theirs);
    })->Iterations(41);
}

/// One sample at a time, through the C API of each.
void add_single(const Setup& setup, const FastNoise2& peer, const Match& match) {
    add("versus/" + match.name + "/single_3d", [&setup, &peer, match](benchmark::State& state) {
        noisec_fill_options options{};
        options.struct_size = sizeof options;
        options.seed = 1;
        const auto place = [](std::uint64_t n) { return static_cast<float>(n % 4096); };
        const auto ours = [&](BackendKind backend) -> Contestant {
            return
                [&, handle = noisec_generator{setup.load(match.script, backend, 3, Layout::single),
                                              {}}](std::uint64_t n) {
                    float value = 0;
                    noisec_generator_sample_3d(&handle, place(n), 7, -3, &options, &value);
                    benchmark::DoNotOptimize(value);
                };
        };
        const auto theirs = [&](const FastNoise2::Graph& graph) -> Contestant {
            return [&, graph](std::uint64_t n) {
                benchmark::DoNotOptimize(peer.sample(graph, place(n), 7, -3));
            };
        };
        compete(state, setup, peer, match, 1, ours, theirs);
    })->Iterations(41);
}

Workload box(std::int64_t width, std::int64_t height, std::int64_t depth) {
    return {.dims = 3, .side = 16, .size = {width, height, depth}};
}

}  // namespace

void register_versus(const Setup& setup, const FastNoise2& peer) {
    const Match simplex = five_octaves("simplex", "Simplex");
    const Match perlin = five_octaves("perlin", "Perlin");

    const auto grids = [&](const Match& match, std::initializer_list<Workload> workloads) {
        for (const Workload& workload : workloads) {
            add_grid(setup, peer, match, workload);
        }
    };
    const Workload cube{3, 32};
    const Workload knots = box(5, 49, 5);
    Workload column = box(16, 384, 16);
    column.bottom = -64;

    grids(simplex,
          {chunk, map, {3, 17}, {3, 18}, {3, 34}, knots, {2, 17}, box(1, 65, 65), box(1, 256, 1)});
    grids(five_octaves("simplex_smooth", "SuperSimplex"), {chunk});
    grids(perlin, {chunk, map, {3, 17}, knots});
    grids(five_octaves("value", "Value"), {map});
    grids(three_octaves("perlin", "Perlin"), {{3, 128}});
    grids(three_octaves("value", "Value"), {{3, 128}});
    grids(cellular_distance(), {map, block});
    grids(one_simplex("fine_simplex", 0.3), {map, block});
    for (const Match& match : {simplex, perlin}) {
        grids(warped(match), {map, cube});
        grids(rotated(match), {cube});
        add_points(setup, peer, match, "sphere", patch_of_a_sphere());
        add_points(setup, peer, match, "points_2d", scattered_points<2>());
        add_points(setup, peer, match, "points_3d", scattered_points<3>());
        add_slice(setup, peer, match);
    }
    grids(simplex_at_cell_centers(), {map, cube});
    grids(scripted_perlin(), {map});
    add_single(setup, peer, one_simplex("simplex", 0.01));
    grids(blocks(), {column});
    grids(map_less_y(), {column});
    grids(voxel_world(), {{3, 32, 8}});
}

}  // namespace noisec::bench
