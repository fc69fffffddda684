// What has gone wrong for users of other noise libraries. Crashes when threads start at once are in
// threads_test.cpp, and the full checks of cellular's search and ranges in tests/kernels.

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include <gmock/gmock.h>

#include "tests/api/terrain.hpp"

namespace noisec::test {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Ge;
using ::testing::Le;
using ::testing::Ne;

std::vector<NamedGenerator> backends(std::string_view script) {
    return on_every_backend(compile(script));
}

std::size_t distinct(const std::vector<float>& values) {
    return std::set(values.begin(), values.end()).size();
}

TEST(Pitfall, GridsOfTwoSizesAgreeWhereTheyOverlap) {
    for (const auto& [name, generator] : backends("fbm(simplex(frequency: 0.0003))")) {
        const std::vector<float> small = filled(generator, Grid2{.size = {4, 4}});
        const std::vector<float> large = filled(generator, Grid2{.size = {16, 16}});
        for (std::size_t row = 0; row < 4; ++row) {
            EXPECT_TRUE(same_bits(std::span(large).subspan(16 * row, 4),
                                  std::span(small).subspan(4 * row, 4)))
                << name;
        }
    }
}

TEST(Pitfall, OddSizesFillTheirBufferAndNoMore) {
    constexpr std::size_t margin = 64;
    for (const NamedGenerator& backend : backends("perlin()")) {
        const Generator& generator = backend.generator;
        const auto expect_exactly = [&](std::size_t floats, const auto& write) {
            std::vector<float> buffer(floats + 2 * margin, untouched);
            const std::span<float> inside = std::span(buffer).subspan(margin, floats);
            write(inside);
            EXPECT_EQ(std::ranges::count(inside, untouched), 0) << backend.name;
            EXPECT_EQ(std::ranges::count(buffer, untouched), 2 * margin) << backend.name;
        };
        expect_exactly(2, [&](auto out) { generator.sample(std::vector<Point2>(2), out); });
        expect_exactly(6, [&](auto out) { generator.fill(Grid2{.size = {3, 2}}, out); });
        expect_exactly(66'049,
                       [&](auto out) { generator.fill(Grid3{.size = {1, 257, 257}}, out); });
        expect_exactly(0, [&](auto out) { generator.fill(Grid2{}, out); });
    }
}

TEST(Pitfall, AStepOfOneTenthRoundsAlikeEverywhere) {
    const Grid2 grid{.size = {1000, 1}, .origin = {-0.3, 0}, .step = {0.1, 0.1}, .start = {77, 0}};
    std::vector<float> last_digits;
    for (int i = 0; i < 1000; ++i) {
        const double x = -0.3 + (77 + i) * 0.1;
        last_digits.push_back(static_cast<float>(x * 0x1p36 - std::floor(x * 0x1p36)));
    }
    for (const auto& [name, generator] : backends("fract(x * 65536 * 1048576)")) {
        EXPECT_TRUE(same_bits(last_digits, filled(generator, grid))) << name;
    }
}

TEST(Pitfall, NoiseIsOrdinaryFarFromTheOrigin) {
    for (const std::string source : {"simplex", "perlin", "value_cubic"}) {
        for (const auto& [name, generator] : backends(source + "()")) {
            const std::vector<float> values =
                filled(generator, Grid2{.size = {100, 1}, .origin = {3e10, 0}});
            EXPECT_THAT(values, Each(AllOf(Ge(-1), Le(1)))) << source << " on " << name;
            EXPECT_GT(distinct(values), 95U) << source << " on " << name;
        }
    }
}

TEST(Pitfall, MinusOneIsInCellMinusOne) {
    const Grid2 grid{.size = {5, 1}, .origin = {-2, 0}, .step = {0.5, 1}};
    for (const auto& [name, generator] : backends("i32(lattice(x))")) {
        EXPECT_THAT(filled(generator, grid), ElementsAre(-2, -2, -1, -1, 0)) << name;
    }
    // A source that took -1 for the start of cell -2 would jump there.
    for (const auto& [name, generator] : backends("perlin(frequency: 1)")) {
        const std::vector<float> values =
            filled(generator,
                   Grid2{.size = {3, 1}, .origin = {-1, -1}, .step = {1e-6, 1}, .start = {-1, 0}});
        EXPECT_THAT(values, Each(::testing::FloatNear(values[0], 1e-4F))) << name;
    }
}

TEST(Pitfall, DistanceIsZeroAtAFeaturePoint) {
    const Grid2 grid{.size = {20, 20}, .step = {1, 1}};
    for (const auto& [name, generator] : backends(R"(
            output o = at(cellular(frequency: 1, jitter: 0), cell_center(frequency: 1, jitter: 0))
                     + length(p - p))")) {
        EXPECT_THAT(filled(generator, grid), Each(0)) << name;
    }
}

TEST(Pitfall, HybridF2StaysInItsDocumentedRange) {
    for (const auto& [name, generator] :
         backends("cellular(frequency: 0.7, distance: hybrid, returns: f2)")) {
        const auto [least, most] =
            std::ranges::minmax(filled(generator, Grid2{.size = {200, 200}}));
        EXPECT_GE(least, 0) << name;
        EXPECT_LE(most, 5.75) << name;
    }
}

TEST(Pitfall, FullJitterMakesNoCutsThroughCells) {
    constexpr std::size_t width = 2048;
    for (const auto& [name, generator] : backends("cellular(frequency: 1, returns: f4)")) {
        const std::vector<float> values =
            filled(generator, Grid2{.size = {width, 32}, .step = {0.02, 1.37}});
        for (std::size_t i = 1; i < values.size(); ++i) {
            if (i % width != 0) {
                ASSERT_NEAR(values[i], values[i - 1], 0.02 + 1e-6) << name;
            }
        }
    }
}

TEST(Pitfall, TheOriginAndWholeCoordinatesDependOnTheSeed) {
    for (const auto& [name, generator] : backends("fbm(perlin(frequency: 1))")) {
        std::vector<float> values;
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            std::ranges::copy(filled(generator, Grid2{.size = {2, 2}}, {.seed = seed}),
                              std::back_inserter(values));
        }
        EXPECT_THAT(values, Each(Ne(0))) << name;
        EXPECT_EQ(distinct(values), values.size()) << name;
    }
}

TEST(Pitfall, AWarpOfOneOctaveHasTheAmplitudeAsWritten) {
    const Grid2 grid{.size = {100, 100}, .step = {13, 13}};
    const auto pushes = [&](const std::string& settings) {
        return filled(
            interpreted(compile("length(warp_offset(kind: grid, amplitude: 8" + settings + "))")),
            grid);
    };
    EXPECT_THAT(std::ranges::max(pushes("")), AllOf(Ge(7.99), Le(8)));
    EXPECT_TRUE(same_bits(pushes(""), pushes(", gain: 0.9, lacunarity: 5")));
}

TEST(Pitfall, AWarpMovesWithItsField) {
    const std::vector<float> in_place = filled(interpreted(compile("warp(perlin())")),
                                               Grid2{.size = {30, 30}, .origin = {-500, 70}});
    for (const auto& [name, generator] : backends("translate(warp(perlin()), 500, -70)")) {
        EXPECT_TRUE(same_bits(in_place, filled(generator, Grid2{.size = {30, 30}}))) << name;
    }
}

TEST(Pitfall, FloatsBecomeIntegersByOneRule) {
    const std::vector<Point3> points{{1.7}, {-1.7}, {2.5}, {-0.9}, {1e30}, {-1e30}};
    for (const auto& [name, generator] : backends("i32(f32(x))")) {
        EXPECT_THAT(sampled_in(2, generator, points), ElementsAre(1, -1, 2, 0, 0x1p31, -0x1p31))
            << name;
    }
}

/// FNV-1a, by words.
std::uint64_t checksum(std::span<const float> values) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const float value : values) {
        sum = (sum ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001b3;
    }
    return sum;
}

// People regenerate saved worlds from seeds. After a release, a change to these needs a new
// edition.
TEST(Pitfall, TheBitsOfEditionOneAreFrozen) {
    const std::vector<std::pair<std::string, std::uint64_t>> worlds{
        {"rotate(fbm(simplex()) + simplex_smooth(), 0.6)", 0xfd46d36b14a77f0a},
        {"ridged(perlin()) + ping_pong(value()) + value_cubic() + white()", 0x740b1bcd40b77438},
        {"cellular(returns: edge) + cellular(points: poisson, returns: cell_value)",
         0x5d2c0fb933fba890},
        {"cellular(returns: f2) + cellular(distance: hybrid)", 0x3ffda979dee52d0f},
        {"warp(warp(warp(f32(x + y)), kind: simplex_reduced, octaves: 2), kind: grid)",
         0x3e49f7a970d153cc},
    };
    const Grid3 grid{.size = {16, 8, 4}, .origin = {-100.1, -50.2, 1e9}, .step = {37, 41, 43}};
    const FillOptions options{.seed = 0x0123456789abcdef};
    for (const auto& [script, frozen] : worlds) {
        for (const auto& [name, generator] : backends(script)) {
            std::vector<float> values = filled_in(2, generator, grid, options);
            std::ranges::copy(filled_in(3, generator, grid, options), std::back_inserter(values));
            EXPECT_EQ(checksum(values), frozen) << script << " on " << name;
        }
    }
}

TEST(Pitfall, AScriptWithoutAnEditionIsEditionOne) {
    const Grid3 grid = Grid3::chunk({1, 2, 3}, 8);
    const std::vector<float> expected = filled(
        interpreted(compile(std::string("edition 1\n") + terrain_script)), grid, {.seed = 7});
    for (const auto& [name, generator] : on_every_backend(terrain())) {
        EXPECT_TRUE(same_bits(expected, filled(generator, grid, {.seed = 7}))) << name;
    }
    EXPECT_THROW((void)compile(std::string("edition 99\n") + terrain_script), ScriptError);
}

}  // namespace
}  // namespace noisec::test
