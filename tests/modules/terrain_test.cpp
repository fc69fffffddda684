#include <array>

#include "tests/modules/fields.hpp"

namespace noisec::test {
namespace {

const Grid2 wide{.size = {64, 64}, .step = {31.7, 29.3}};

TEST(TerrainModule, MapsAreTheSameAtEveryHeight) {
    const std::string hills = "40 * fbm(simplex(), octaves: 2)";
    for (const std::string& map :
         {"terrain.slope(" + hills + ")", "terrain.normal(" + hills + ").z",
          "terrain.rivers(" + hills + ", 30)", "terrain.gullies(" + hills + ")"}) {
        const Generator generator = field(map);
        for (const double height : {-50.0, 3.5}) {
            const Grid3 layer{
                .size = {64, 1, 64}, .origin = {0, height, 0}, .step = {31.7, 1, 29.3}};
            EXPECT_TRUE(same_bits(filled(generator, wide), filled(generator, layer))) << map;
        }
    }
}

TEST(Billow, SumsFoldedOctaves) {
    const std::string by_hand = "fbm(2 * abs(simplex()) - 1, 4, 2.5, 0.4)";
    EXPECT_LT(largest(values("terrain.billow(simplex(), 4, 2.5, 0.4) - " + by_hand, wide)), 1e-6);
}

TEST(Billow, KeepsItsMeanAsOctavesAreDropped) {
    for (const std::string billow :
         {"terrain.billow(perlin(), 6)", "terrain.billow(0.5 * perlin(), 6, wavelength: 100)"}) {
        const std::vector<float> near = values(billow, wide);
        const std::vector<float> far = values(billow, wide, with_spacing(30));
        EXPECT_FALSE(same_bits(near, far)) << billow;
        EXPECT_NEAR(mean(near), mean(far), 0.01) << billow;
    }
}

/// The page's definition, with differences in place of gradients.
double damped_by_hand(const std::vector<Generator>& octaves, double x, double y) {
    constexpr double wavelength = 200;
    constexpr double gain = 0.6;
    constexpr double damping = 1.5;
    double sum = 0;
    double total = 0;
    std::array<double, 2> rise{};
    for (std::size_t i = 0; i < octaves.size(); ++i) {
        const double zoom = std::pow(2.5, i);
        const auto octave = [&](double dx, double dy) -> double {
            return octaves[i].sample(zoom * x + dx, zoom * y + dy);
        };
        const double steepness = std::hypot(rise[0], rise[1]) * wavelength / 3;
        const double weight = std::pow(gain, i) / (1 + damping * steepness * steepness);
        sum += weight * octave(0, 0);
        total += std::pow(gain, i);
        rise[0] += std::pow(gain, i) * zoom * (octave(0.25, 0) - octave(-0.25, 0)) * 2;
        rise[1] += std::pow(gain, i) * zoom * (octave(0, 0.25) - octave(0, -0.25)) * 2;
    }
    return sum / total;
}

TEST(DampedFbm, MatchesItsDefinition) {
    const Generator damped =
        field("terrain.damped_fbm(simplex(1 / 200), 4, 2.5, 0.6, 1.5, wavelength: 200)");
    std::vector<Generator> octaves;
    for (const std::string salt : {"0", "1", "2", "3"}) {
        octaves.push_back(field("reseed(simplex(1 / 200), " + salt + ")"));
    }
    for (int i = 0; i < 100; ++i) {
        const double x = 37.5 * i + (i % 2 == 0 ? 0 : 1e10);
        const double y = -91.25 * i;
        ASSERT_NEAR(damped.sample(x, y), damped_by_hand(octaves, x, y), 3e-4) << x << ", " << y;
    }
}

TEST(DampedFbm, IsFbmWithoutDampingAtAnyLevelOfDetail) {
    const std::string difference =
        "terrain.damped_fbm(simplex(), 7, 1.7, damping: 0, wavelength: 100) - fbm(simplex(), 7, "
        "1.7)";
    EXPECT_LT(largest(values(difference, wide)), 1e-5);
    for (const double spacing : {2.0, 9.0, 500.0}) {
        EXPECT_LT(largest(values(difference, wide, with_spacing(spacing))), 1e-5) << spacing;
    }
}

TEST(Terraces, RiseWithoutJumpsAndRestAtEachLevel) {
    const std::vector<float> heights =
        values("terrain.terraces(x, [1, 2, 5, 5.5], smoothness: 0.25)",
               {.size = {7000, 1}, .origin = {0.0005, 0}, .step = {0.001, 1}});
    EXPECT_TRUE(std::ranges::is_sorted(heights));
    EXPECT_LT(largest_step(heights), 0.0061);
    EXPECT_EQ(std::ranges::count(heights, 1.0F), 750);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(heights, 2.0F)), 2250, 1);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(heights, 5.0F)), 375, 1);
}

TEST(Rivers, AreAsWideWhereTheCourseIsSteepAsWhereItIsGentle) {
    // This is 0 along x = 0, and 3,000 times as steep at one end of the rows as at the other.
    const Generator river = field("terrain.rivers(sin(x / 200) * exp(y / 500), width: 12)");
    for (const double y : {-2000.0, 0.0, 2000.0}) {
        const Grid2 row{.size = {1000, 1}, .origin = {-50, y}, .step = {0.1, 1}};
        EXPECT_NEAR(100 * mean(filled(river, row)), 12, 0.05) << y;
    }
}

TEST(Rivers, CoverAsMuchWhenTheyAreNarrowerThanTheSpacing) {
    const Generator river = field("terrain.rivers(x, width: 2)");
    for (const double offset : {0.0, 3.0, 8.0, 13.5}) {
        const Grid2 row{.size = {16, 1}, .origin = {offset - 128, 0}, .step = {16, 16}};
        EXPECT_NEAR(256 * mean(filled(river, row, with_spacing(16))), 2, 0.5) << offset;
    }
}

}  // namespace
}  // namespace noisec::test
