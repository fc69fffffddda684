#include <algorithm>
#include <cmath>

#include <benchmark/benchmark.h>

#include "bench/suites.hpp"
#include "bench/workload.hpp"

namespace noisec::bench {
namespace {

const FillOptions one_thread{.threads = 1};

std::int64_t wandering(std::uint64_t n, std::int64_t stride) {
    return static_cast<std::int64_t>(n * 7919 % 1000) * stride;
}

Grid3 column(std::uint64_t n) {
    return {.size = {16, 384, 16}, .start = {wandering(n, 16), -64, wandering(n / 3, 16)}};
}

constexpr std::int64_t image_side = 4096;

template <class T>
std::vector<T> noisy_image() {
    std::vector<T> image(image_side * image_side);
    for (std::size_t i = 0; i < image.size(); ++i) {
        image[i] = static_cast<T>(i * 2654435761U >> 24 & 0xff);
    }
    return image;
}

// ---- interpolate --------------------------------------------------------------------------------

/// Five fields of 174 octaves in all, in the proportions of a well-known block game. 44 are maps.
std::string five_fields(const std::string& source) {
    return "fn n(frequency, octaves, salt) = fbm(" + source +
           R"((frequency, salt), octaves: octaves)
        let height = flat(64 + 60 * n(1 / 2048, 9, 1) + 30 * n(1 / 2048, 5, 2) + 20 * n(1 / 512, 6, 3)
                          + 6 * n(1 / 170, 16, 4) + n(1 / 32, 8, 5))
        let shape = lerp(n(1 / 192, 16, 6), n(1 / 192, 16, 7), 0.5 + 0.4 * n(1 / 60, 8, 8))
        let cheese = n(1 / 256, 9, 9) + n(1 / 256, 9, 10) + n(1 / 128, 8, 11) + n(1 / 128, 8, 12)
        let rock = f32(height - y) / 32 + shape + cheese / 4
        let toggle = n(1 / 256, 14, 13)
        let girth = n(1 / 256, 14, 14)
        let first = n(1 / 48, 14, 15)
        let second = n(1 / 48, 14, 16)
        fn density(a, b, c, d, e) = min(a, b + c + 1.5 * max(abs(d), abs(e)))
    )";
}

constexpr std::size_t corner_count = std::size_t{5} * 49 * 5;

/// What a host does with the corners of one field: it blends along x, then y, then z.
void blend_in_host(const float* __restrict corners, float* __restrict out) {
    std::array<std::array<std::array<float, 16>, 384>, 5> planes;
    for (std::size_t k = 0; k < 5; ++k) {
        std::array<std::array<float, 16>, 49> lines;
        for (std::size_t j = 0; j < 49; ++j) {
            for (std::size_t i = 0; i < 16; ++i) {
                const float* const pair = corners + (k * 49 + j) * 5 + i / 4;
                lines[j][i] = pair[0] + (pair[1] - pair[0]) * (static_cast<float>(i % 4) / 4);
            }
        }
        for (std::size_t j = 0; j < 384; ++j) {
            const float t = static_cast<float>(j % 8) / 8;
            for (std::size_t i = 0; i < 16; ++i) {
                planes[k][j][i] = lines[j / 8][i] + (lines[j / 8 + 1][i] - lines[j / 8][i]) * t;
            }
        }
    }
    for (std::size_t k = 0; k < 16; ++k) {
        const float t = static_cast<float>(k % 4) / 4;
        for (std::size_t j = 0; j < 384; ++j) {
            for (std::size_t i = 0; i < 16; ++i) {
                *out++ = planes[k / 4][j][i] + (planes[k / 4 + 1][j][i] - planes[k / 4][j][i]) * t;
            }
        }
    }
}

std::string interpolated_world(const std::string& source) {
    return five_fields(source) + R"(
        fn coarse(f) = interpolate(f, x: 4, y: 8, z: 4)
        output world = density(coarse(rock), coarse(toggle), coarse(girth), coarse(first), coarse(second)))";
}

void interpolated_column(benchmark::State& state, const Setup& setup, const std::string& source) {
    const Generator world = setup.load(interpolated_world(source), BackendKind::jit, 3);
    const Program fields =
        compile(five_fields(source), {.outputs = {"rock", "toggle", "girth", "first", "second"}});
    const Generator lattice =
        setup.engine.load(fields, with_all_outputs(fields, {.backend = BackendKind::jit}));
    std::vector<float> density(column(0).buffer_size());
    std::vector corners(5, std::vector<float>(corner_count));
    std::vector blended(5, density);
    const auto fill_corners = [&](std::uint64_t n) {
        const Grid3::Indices start = column(n).start;
        lattice.fill(Grid3{.size = {5, 49, 5},
                           .step = {4, 8, 4},
                           .start = {start[0] / 4, start[1] / 8, start[2] / 4}},
                     {corners[0], corners[1], corners[2], corners[3], corners[4]}, one_thread);
    };
    const auto by_hand = [&](std::uint64_t n) {
        fill_corners(n);
        for (std::size_t field = 0; field < corners.size(); ++field) {
            blend_in_host(corners[field].data(), blended[field].data());
        }
        for (std::size_t i = 0; i < density.size(); ++i) {
            density[i] = std::min(blended[0][i], blended[1][i] + blended[2][i] +
                                                     1.5F * std::max(std::abs(blended[3][i]),
                                                                     std::abs(blended[4][i])));
        }
    };
    const std::array<Contestant, 3> contestants{
        [&](std::uint64_t n) { world.fill(column(n), density, one_thread); }, by_hand,
        fill_corners};
    const std::vector<double> seconds = take_turns(state, contestants, 8);
    state.counters["us"] = seconds[0] * 1e6;
    state.counters["over_by_hand"] = seconds[0] / seconds[1];
    state.counters["over_corners_alone"] = seconds[0] / seconds[2];
}

void interpolated_compile(benchmark::State& state, const Setup& setup, const std::string& source) {
    const auto jit_of = [&](const std::string& script) -> Contestant {
        // A copy of the program has no code yet.
        return [&setup, program = compile(script)](std::uint64_t /*n*/) {
            setup.engine.load(program.specialized({}), {.backend = BackendKind::jit}).prepare(3);
        };
    };
    const std::array contestants{
        jit_of(interpolated_world(source)),
        jit_of(five_fields(source) + "output world = density(rock, toggle, girth, first, second)")};
    const std::vector<double> seconds = take_turns(state, contestants, 1);
    state.counters["ms"] = seconds[0] * 1e3;
    state.counters["over_plain"] = seconds[0] / seconds[1];
}

// ---- over_cells ---------------------------------------------------------------------------------

constexpr std::string_view eight_biomes = R"(
    let biomes = [
        10 + 4 * fbm(simplex(0.004, seed: 1), octaves: 5),
        20 + 30 * fbm(simplex(0.006, seed: 2), octaves: 6),
        60 + 70 * ridged(simplex(0.003, seed: 3), octaves: 8),
        30 + 40 * terrace(fbm(simplex(0.005, seed: 4), octaves: 6), 5, 0.3),
        12 + 9 * ridged(simplex(0.02, seed: 5), octaves: 4),
        -30 + 12 * fbm(simplex(0.002, seed: 6), octaves: 5),
        25 + 20 * ping_pong(simplex(0.004, seed: 7), octaves: 6),
        2 + 3 * fbm(simplex(0.01, seed: 8), octaves: 7)]
)";

constexpr std::string_view blend_of_biomes =
    "over_cells(biomes[site_id % 8], frequency: 1 / 400, combine: blend, width: 0.2)";

void blended_biomes(benchmark::State& state, const Setup& setup, const std::string& around) {
    const Workload work{.dims = 2, .side = 512};
    std::vector<float> heights(work.samples());
    std::vector<Contestant> contestants;
    const auto enter = [&](const std::string& field) {
        const std::string script =
            std::string(eight_biomes) + "let f = " + field + "\noutput height = " + around;
        contestants.emplace_back(
            [&, generator = setup.load(script, BackendKind::jit, 2)](std::uint64_t n) {
                work.fill(generator, n, heights, one_thread);
            });
    };
    enter(std::string(blend_of_biomes));
    for (int biome = 0; biome < 8; ++biome) {
        enter("biomes[" + std::to_string(biome) + "]");
    }
    const std::vector<double> seconds = take_turns(state, contestants, 16);
    double alone = 0;
    for (const double own : std::span(seconds).subspan(1)) {
        alone += own / 8;
    }
    state.counters["ns"] = seconds[0] * 1e9 / static_cast<double>(work.samples());
    state.counters["over_one_biome"] = seconds[0] / alone;
}

// ---- surface ------------------------------------------------------------------------------------

void surface_of(benchmark::State& state, const Setup& setup, const std::string& overhangs,
                std::int64_t side) {
    const std::string density =
        "let density = 64 + 48 * flat(fbm(simplex(0.002), octaves: 7)) - y + 24 * " + overhangs +
        "\n";
    // By its definition, each of the 384 reads of an interpolated field costs eight of its own.
    const Program heights =
        compile(density + "output height = surface(density, top: 319, bottom: -64)",
                {.limits = {.sample_cost = 4'000'000}});
    const Generator map = setup.engine.load(heights, {.backend = BackendKind::jit});
    const Generator volume = setup.load(density + "output all = density", BackendKind::jit, 3);
    std::vector<float> values(static_cast<std::size_t>(side * side * 384));
    const std::array<Contestant, 2> contestants{
        [&](std::uint64_t n) {
            map.fill(Grid2{.size = {side, side}, .start = {column(n).start[0], column(n).start[2]}},
                     values, one_thread);
        },
        [&](std::uint64_t n) {
            volume.fill(Grid3{.size = {side, 384, side}, .start = column(n).start}, values,
                        one_thread);
        }};
    const std::vector<double> seconds = take_turns(state, contestants, 16);
    state.counters["us"] = seconds[0] * 1e6;
    state.counters["over_columns"] = seconds[0] / seconds[1];
}

// ---- gradients ----------------------------------------------------------------------------------

/// A field with its gradient, over the field alone.
template <class Grid>
void with_gradient(benchmark::State& state, const Setup& setup, const std::string& script,
                   const std::function<Grid(std::uint64_t)>& grid_of, const FillOptions& options) {
    constexpr int dims = std::tuple_size_v<typename Grid::Indices>;
    const Generator alone = setup.load(script, BackendKind::jit, dims);
    const Program program = compile(script + "\noutput slope = gradient(world)");
    const Generator both =
        setup.engine.load(program, with_all_outputs(program, {.backend = BackendKind::jit}));
    std::vector<float> values(grid_of(0).buffer_size());
    std::vector<float> slopes(dims * values.size());
    const std::array<Contestant, 2> contestants{
        [&](std::uint64_t n) { both.fill(grid_of(n), {values, slopes}, options); },
        [&](std::uint64_t n) { alone.fill(grid_of(n), values, options); }};
    const std::vector<double> seconds = take_turns(state, contestants, 8);
    state.counters["ns"] = seconds[0] * 1e9 / static_cast<double>(values.size());
    state.counters["over_value"] = seconds[0] / seconds[1];
}

Grid2 square(std::uint64_t n) {
    return {.size = {512, 512}, .start = {wandering(n, 512), wandering(n / 3, 512)}};
}

void register_slopes(const Setup& setup) {
    add("worlds/gradient/interpolate", [&setup](benchmark::State& state) {
        with_gradient<Grid3>(state, setup, interpolated_world("perlin"), column, one_thread);
    })->Iterations(15);
    add("worlds/gradient/biomes", [&setup](benchmark::State& state) {
        with_gradient<Grid2>(
            state, setup,
            std::string(eight_biomes) + "output world = flat(" + std::string(blend_of_biomes) + ")",
            square, one_thread);
    })->Iterations(15);
    add("worlds/gradient/pixels", [&setup](benchmark::State& state) {
        const std::vector<float> image = noisy_image<float>();
        with_gradient<Grid2>(
            state, setup, "param map: image = 0\noutput world = pixels(map)",
            [](std::uint64_t n) {
                return Grid2{.size = {512, 512},
                             .origin = {0.3, 0.6},
                             .start = {wandering(n, 3), wandering(n / 3, 3)}};
            },
            {.threads = 1, .data = {{"map", Pixels::image(image, {image_side, image_side})}}});
    })->Iterations(15);
}

// ---- pixels and scatter -------------------------------------------------------------------------

template <class T>
void read_pixels(benchmark::State& state, const Setup& setup, double step) {
    const std::vector<T> image = noisy_image<T>();
    const Generator generator =
        setup.load("param map: image = 0\noutput height = pixels(map)", BackendKind::jit, 2);
    const FillOptions options{.threads = 1,
                              .data = {{"map", Pixels::image(image, {image_side, image_side})}}};
    Grid2 grid{.size = {1024, 1024}, .step = {step, step}};
    std::vector<float> heights(grid.buffer_size());
    // Each fill reads another part, which is not in the nearer caches.
    const std::array<Contestant, 1> contestants{[&](std::uint64_t n) {
        const double room = image_side - 1024 * step - 1;
        grid.origin = {0.3 + std::fmod(static_cast<double>(n) * 1237, room),
                       0.6 + std::fmod(static_cast<double>(n) * 2591, room)};
        generator.fill(grid, heights, options);
    }};
    state.counters["ns"] =
        take_turns(state, contestants, 8)[0] * 1e9 / static_cast<double>(heights.size());
}

void list_points(benchmark::State& state, const Setup& setup, const std::string& arguments,
                 double cells) {
    const Generator trees = setup.load("output trees = scatter(frequency: 1 / 8" + arguments + ")",
                                       BackendKind::jit, 2, Layout::points);
    double points = 0;
    double boxes = 0;
    const std::array<Contestant, 1> contestants{[&](std::uint64_t n) {
        const auto corner = static_cast<double>(wandering(n, 1000));
        points += static_cast<double>(
            trees.scatter(ScatterBox2{{corner, 0}, {corner + 8 * cells, 8 * cells}}, one_thread)
                .ids.size());
        ++boxes;
    }};
    const double seconds = take_turns(state, contestants, cells > 100 ? 1 : 256)[0];
    state.counters["ns_per_cell"] = seconds * 1e9 / (cells * cells);
    state.counters["million_points_per_s"] = points / boxes / seconds / 1e6;
}

}  // namespace

void register_worlds(const Setup& setup) {
    for (const std::string source : {"perlin", "simplex"}) {
        add("worlds/interpolate/" + source, [&setup, source](benchmark::State& state) {
            interpolated_column(state, setup, source);
        });
        add("worlds/interpolate_jit/" + source, [&setup, source](benchmark::State& state) {
            interpolated_compile(state, setup, source);
        })->Iterations(15);
    }
    add("worlds/biomes/grid", [&setup](benchmark::State& state) {
        blended_biomes(state, setup, "f");
    })->Iterations(15);
    add("worlds/biomes/warped", [&setup](benchmark::State& state) {
        blended_biomes(state, setup, "warp(f, amplitude: 40, frequency: 0.005)");
    })->Iterations(3);

    const std::string overhangs = "fbm(simplex(0.01, seed: 1), octaves: 5)";
    for (const std::int64_t side : {16, 64}) {
        add("worlds/surface/plain/" + std::to_string(side), [=, &setup](benchmark::State& state) {
            surface_of(state, setup, overhangs, side);
        })->Iterations(31);
    }
    add("worlds/surface/interpolated/16", [=, &setup](benchmark::State& state) {
        surface_of(state, setup, "interpolate(" + overhangs + ", x: 4, y: 8, z: 4)", 16);
    })->Iterations(31);

    for (const auto& [name, step] : {std::pair("0.25", 0.25), std::pair("1", 1.0),
                                     std::pair("1.5", 1.5), std::pair("3.3", 3.3)}) {
        add(std::string("worlds/pixels/f32/step:") + name, [&setup,
                                                            own = step](benchmark::State& state) {
            read_pixels<float>(state, setup, own);
        })->Iterations(21);
        add(std::string("worlds/pixels/u8/step:") + name, [&setup,
                                                           own = step](benchmark::State& state) {
            read_pixels<std::uint8_t>(state, setup, own);
        })->Iterations(21);
    }

    register_slopes(setup);

    for (const int cells : {4, 64, 1024}) {
        const std::string size = "/cells:" + std::to_string(cells);
        add("worlds/scatter/all" + size,
            [&setup, cells](benchmark::State& state) { list_points(state, setup, "", cells); });
        add("worlds/scatter/apart" + size, [&setup, cells](benchmark::State& state) {
            list_points(state, setup, ", apart: 4", cells);
        });
    }
}

}  // namespace noisec::bench
