#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include <gmock/gmock.h>

#include "tests/api/terrain.hpp"

namespace noisec::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FieldsAre;

TEST(Fill, PutsSamplesWhereTheGridSaysWithXFastest) {
    const Program program = compile("x + 100 * y + (if dims == 3 then 10000 * z else 0)");
    for (const auto& [name, generator] : on_every_backend(program)) {
        EXPECT_THAT(
            filled(generator,
                   Grid2{.size = {3, 2}, .origin = {1, 2}, .step = {0.5, -1}, .start = {4, 1}}),
            ElementsAre(103, 103.5, 104, 3, 3.5, 4))
            << name;
        EXPECT_THAT(filled(generator, Grid3{.size = {2, 2, 2}}),
                    ElementsAre(0, 1, 100, 101, 10000, 10001, 10100, 10101))
            << name;
    }
}

TEST(Fill, ChunksAreThePiecesOfOneGrid) {
    const Grid3 chunk = Grid3::chunk({4, 0, -7}, 16, 0.1);
    EXPECT_THAT(chunk.size, Each(16));
    EXPECT_THAT(chunk.start, ElementsAre(64, 0, -112));
    EXPECT_THAT(chunk.origin, Each(0));
    EXPECT_THAT(chunk.step, Each(0.1));
    EXPECT_EQ(chunk.buffer_size(), 4096U);

    const Generator generator = interpreted(terrain());
    const std::vector<float> column =
        filled(generator, Grid2{.size = {8, 16}, .step = {0.1, 0.1}, .start = {24, -8}});
    EXPECT_TRUE(
        same_bits(std::span(column).first(64), filled(generator, Grid2::chunk({3, -1}, 8, 0.1))));
    EXPECT_TRUE(
        same_bits(std::span(column).last(64), filled(generator, Grid2::chunk({3, 0}, 8, 0.1))));
}

/// A buffer with `margin` untouched floats at each end, and `dense` laid out between by strides.
std::vector<float> laid_out(std::span<const float> dense, const Grid3& grid,
                            const Grid3::Indices& strides, std::size_t floats, std::size_t margin) {
    std::vector<float> buffer(floats + 2 * margin, untouched);
    for (std::int64_t i = 0; i < std::ssize(dense); ++i) {
        const std::int64_t place = i % grid.size[0] * strides[0] +
                                   i / grid.size[0] % grid.size[1] * strides[1] +
                                   i / grid.size[0] / grid.size[1] * strides[2];
        buffer.at(margin + static_cast<std::size_t>(place)) = dense[static_cast<std::size_t>(i)];
    }
    return buffer;
}

TEST(Fill, FollowsStridesAndTouchesNothingElse) {
    constexpr std::size_t margin = 64;
    const std::vector<Grid3::Indices> layouts{
        {1, 70, 1330},  // Dense.
        {95, 5, 1},     // z fastest.
        {19, 1, 1330},  // y fastest.
        {1, 73, 1500},  // Padded.
        {1, 350, 70},   // Rows in another order.
        {3, 211, 4100},
    };
    for (const auto& [name, generator] : on_every_backend(terrain(), {"density"})) {
        Grid3 grid{.size = {70, 19, 5}, .origin = {-30, -9, 2}};
        const std::vector<float> dense = filled(generator, grid);
        for (const Grid3::Indices& strides : layouts) {
            grid.strides = strides;
            const std::size_t floats = grid.buffer_size();
            EXPECT_EQ(floats, 69 * strides[0] + 18 * strides[1] + 4 * strides[2] + 1);
            for (const int threads : {1, 0}) {
                std::vector<float> buffer(floats + 2 * margin, untouched);
                generator.fill(grid, std::span(buffer).subspan(margin),
                               {.threads = threads, .parallel_threshold = 0});
                EXPECT_TRUE(same_bits(laid_out(dense, grid, strides, floats, margin), buffer))
                    << name << " with strides " << ::testing::PrintToString(strides);
            }
        }
    }
}

TEST(Fill, InterleavesOutputs) {
    for (const auto& [name, both] : on_every_backend(terrain(), {"height", "density"})) {
        const Grid2 grid{.size = {21, 4}, .strides = {{2, 42}}};
        std::vector<float> pairs(168);
        both.fill(grid, {pairs, std::span(pairs).subspan(1)});

        const Grid2 dense{.size = grid.size};
        const std::vector<float> height = filled(interpreted(terrain(), {"height"}), dense);
        const std::vector<float> density = filled(interpreted(terrain(), {"density"}), dense);
        std::vector<float> expected;
        for (std::size_t i = 0; i < height.size(); ++i) {
            expected.insert(expected.end(), {height[i], density[i]});
        }
        EXPECT_TRUE(same_bits(expected, pairs)) << name;
    }
}

TEST(Fill, SeveralOutputsEqualSeparateFills) {
    const std::vector<std::string> outputs{"depth", "height", "density", "height"};
    const Grid3 grid{.size = {33, 18, 17}, .origin = {-5, -5, -5}};
    const std::vector<Point3> points = positions_in(3, grid);
    for (const auto& [name, generator] : on_every_backend(terrain(), outputs)) {
        std::vector from_grid(outputs.size(), std::vector<float>(points.size()));
        std::vector from_list = from_grid;
        generator.fill(grid, {from_grid[0], from_grid[1], from_grid[2], from_grid[3]}, {.seed = 5});
        generator.sample(points, std::vector<std::span<float>>(from_list.begin(), from_list.end()),
                         {.seed = 5});
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const std::vector<float> alone =
                filled(interpreted(terrain(), {outputs[i]}), grid, {.seed = 5});
            EXPECT_TRUE(same_bits(alone, from_grid[i])) << name << ", " << outputs[i];
            EXPECT_TRUE(same_bits(alone, from_list[i])) << name << ", " << outputs[i];
        }
    }
}

TEST(Fill, EmptyGridsAndListsWriteNothing) {
    for (const auto& [name, generator] : on_every_backend(terrain())) {
        std::array<float, 4> buffer{untouched, untouched, untouched, untouched};
        for (const Grid3::Indices& size :
             {Grid3::Indices{}, {0, 5, 5}, {5, 5, 0}, {std::int64_t{1} << 62, 0, 9}}) {
            EXPECT_EQ(Grid3{.size = size}.buffer_size(), 0U);
            generator.fill(Grid3{.size = size}, buffer);
            generator.fill(Grid3{.size = size}, std::span<float>());
        }
        generator.sample(std::span<const Point3>(), buffer);
        EXPECT_THAT(buffer, Each(untouched)) << name;
    }
}

TEST(Sample, TakesEmptyBracesForTheOptionsAndNotForZ) {
    const Generator generator = Engine().load(compile("simplex(0.1)"));
    EXPECT_EQ(generator.sample(3, 4, {}), generator.sample(3, 4));
    EXPECT_NE(generator.sample(3, 4, 0), generator.sample(3, 4));
}

TEST(Listing, GivesParametersAndOutputsInTheScriptsOrder) {
    using enum Parameter::Kind;
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::vector parameters(terrain().parameters().begin(), terrain().parameters().end());
    EXPECT_THAT(parameters, ElementsAre(FieldsAre("ruggedness", number, 0.4, 0, 1, false),
                                        FieldsAre("octaves", integer, 3, 1, 8, false),
                                        FieldsAre("has_caves", boolean, 1, 0, 1, false),
                                        FieldsAre("wavelength_of_the_hills", number, 90, -infinity,
                                                  infinity, false)));
    const auto plain_output = [](const char* name, bool has_2d) {
        return ::testing::AllOf(FieldsAre(name, has_2d, true),
                                ::testing::Field(&Output::type, ValueType::f32),
                                ::testing::Field(&Output::components_2d, 1),
                                ::testing::Field(&Output::components_3d, 1),
                                ::testing::Field(&Output::is_scatter, false));
    };
    EXPECT_THAT(std::vector(terrain().outputs().begin(), terrain().outputs().end()),
                ElementsAre(plain_output("height", true), plain_output("density", true),
                            plain_output("depth", false)));
}

TEST(Parameters, HoldForOneCallOnly) {
    const Program program = compile("param a = 2\nparam b: i32 = 30\noutput o = a + b + x");
    for (const auto& [name, generator] : on_every_backend(program)) {
        EXPECT_EQ(generator.sample(100, 0), 132) << name;
        EXPECT_EQ(generator.sample(100, 0, {.parameters = {{"a", 0.5}, {"b", -7}}}), 93.5) << name;
        EXPECT_EQ(generator.sample(100, 0, {.parameters = {{"b", 0}}}), 102) << name;
        EXPECT_EQ(generator.sample(100, 0), 132) << name;
    }
}

TEST(Parameters, GiveTheSameBitsWhenFixedAtCompileTime) {
    const Grid3 grid{.size = {20, 9, 5}, .step = {3, 3, 3}};
    const auto backends = on_every_backend(terrain(), {"density"});
    const std::vector<float> by_default = filled(backends[0].generator, grid);
    for (const ParameterValues& values :
         {ParameterValues{{"ruggedness", 0.1}, {"octaves", 7}, {"wavelength_of_the_hills", 33.3}},
          ParameterValues{{"ruggedness", 0}}, ParameterValues{{"octaves", 1}, {"has_caves", 0}}}) {
        const Program fixed = compile(terrain_script, {.fixed_parameters = values});
        for (const Parameter& parameter : fixed.parameters()) {
            EXPECT_EQ(parameter.fixed, values.contains(parameter.name));
        }
        const std::vector<float> expected =
            filled(backends[0].generator, grid, {.parameters = values});
        EXPECT_FALSE(same_bits(by_default, expected));
        for (const auto& [name, generator] : backends) {
            EXPECT_TRUE(same_bits(expected, filled(generator, grid, {.parameters = values})))
                << name;
        }
        for (const auto& [name, generator] : on_every_backend(fixed, {"density"})) {
            EXPECT_TRUE(same_bits(expected, filled(generator, grid))) << name;
            EXPECT_TRUE(same_bits(expected, filled(generator, grid, {.parameters = values})))
                << name;
        }
    }
}

TEST(Engine, GivesTheBackEndThatIsAskedFor) {
    const auto chosen = [](const Engine& from, BackendKind kind) {
        const Generator generator = from.load(terrain(), {.backend = kind});
        generator.prepare(2);
        return generator.backend(2);
    };
    const BackendKind interpreter = simd_levels().empty() ? BackendKind::scalar : BackendKind::simd;
    EXPECT_EQ(chosen(engine(), BackendKind::scalar), BackendKind::scalar);
    EXPECT_EQ(chosen(engine(), BackendKind::simd), interpreter);
    EXPECT_EQ(chosen(engine(), BackendKind::automatic), jit() ? BackendKind::jit : interpreter);
    EXPECT_EQ(chosen(Engine(), BackendKind::automatic), interpreter);
}

TEST(Generator, OutlivesItsEngineItsProgramAndItsSource) {
    const Grid2 grid{.size = {40, 3}};
    const std::vector<float> expected = filled(interpreted(terrain()), grid);
    for (const BackendKind kind :
         {BackendKind::scalar, BackendKind::simd, BackendKind::automatic}) {
        std::optional<Generator> original =
            Engine(jit()).load(compile(std::string(terrain_script)), {.backend = kind});
        const Generator copy = *original;
        original.reset();
        EXPECT_TRUE(same_bits(expected, filled(copy, grid))) << to_string(kind);
        copy.prepare(2, Layout::single);
        EXPECT_EQ(copy.sample(0, 0), expected[0]) << to_string(kind);
    }
}

}  // namespace
}  // namespace noisec::test
