// Tiles and warps.
#include <algorithm>
#include <cmath>
#include <random>

#include "tests/support/backends.hpp"
#include "tests/support/seams.hpp"

namespace noisec::test {
namespace {

constexpr Point3 tile_size{96, 120, 75};

std::vector<std::string> tileable_fields() {
    std::vector<std::string> fields{
        "cellular(0.07)",
        "cellular(0.07, returns: f4, distance: manhattan)",
        "cellular(0.07, returns: edge, points: poisson)",
        "cellular(0.07, returns: cell_value, jitter: 0.6)",
        "cell_center(0.07).x + cell_center(0.07).y",
        "at(simplex(0.1), cell_center(0.07))",
        "fbm(at(value(0.1), cell_center(0.07)))",
        "warp(translate(at(value(0.1), cell_center(0.07)), 13, 5), frequency: 0.08)",
        "fbm(cellular(0.07), lacunarity: 1.7)",
        "fbm(warp(fbm(simplex(0.08)), frequency: 0.08, amplitude: 4), lacunarity: 2.3)",
        "flat(fbm(simplex(0.08)))",
        "at(perlin(0.07), y, x)",
        "scale(simplex(0.2), 2.7)",
        "scale(fbm(perlin(0.1)), x: -1.3, y: 0.6)",
        "translate(fbm(simplex(0.08)), 1234.5, -77.7, 3.3)",
        "reseed(value(0.07), 5)",
        "warp(warp(perlin(0.07), frequency: 0.08, amplitude: 5), frequency: 0.12, amplitude: 5)",
    };
    for (const std::string source :
         {"simplex", "simplex_smooth", "perlin", "value", "value_cubic", "white"}) {
        fields.push_back(source + "(0.08)");
        for (const std::string fractal : {"fbm(", "ridged(", "ping_pong("}) {
            fields.push_back(fractal + source + "(0.08), lacunarity: 1.9, weighted_strength: 0.5)");
        }
    }
    for (const std::string kind : {"simplex", "simplex_reduced", "grid"}) {
        for (const char* const mode : {"progressive", "independent"}) {
            fields.push_back(
                "warp(perlin(0.07), frequency: 0.08, amplitude: 9, octaves: 3, kind: " + kind +
                ", mode: " + mode + ")");
        }
    }
    return fields;
}

template <std::size_t Dims>
std::vector<Point<Dims>> scattered() {
    std::mt19937 random(2);  // NOLINT(cert-msc*): the same points in every run
    std::vector<Point<Dims>> points(300);
    for (Point<Dims>& point : points) {
        std::ranges::generate(point, [&] { return double(random() % 32768) / 64 - 256; });
    }
    return points;
}

template <std::size_t Dims>
AlongAxis along(std::size_t axis, const Generator& generator) {
    return [axis, &generator](const auto& move) {
        std::vector<Point<Dims>> points = scattered<Dims>();
        for (Point<Dims>& point : points) {
            point.at(axis) = move(point.at(axis));
        }
        std::vector<float> values(points.size());
        generator.sample(std::span<const Point<Dims>>(points), values, {.seed = 11});
        return values;
    };
}

template <std::size_t Dims>
void expect_tiled_in(const Generator& generator, std::size_t axis) {
    SCOPED_TRACE("axis " + std::to_string(axis) + " of " + std::to_string(Dims));
    expect_tiled(along<Dims>(axis, generator), tile_size.at(axis));
}

class Tile : public testing::TestWithParam<std::string> {};

TEST_P(Tile, RepeatsExactlyAndHasNoSeam) {
    const auto index = [](char axis) { return static_cast<std::size_t>(axis - 'x'); };
    std::string lengths;
    for (const char axis : GetParam()) {
        lengths += std::string(", ") + axis + ": " + std::to_string(tile_size.at(index(axis)));
    }
    for (const std::string& field : tileable_fields()) {
        SCOPED_TRACE(field);
        const Generator generator =
            interpreted(compile(std::string("tile(").append(field).append(lengths).append(")")));
        for (const char axis : GetParam()) {
            expect_tiled_in<3>(generator, index(axis));
            if (axis != 'z') {
                expect_tiled_in<2>(generator, index(axis));
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Axes, Tile, testing::Values("x", "y", "z", "xy", "xz", "yz", "xyz"),
                         [](const auto& test) { return test.param; });

TEST(Seams, AreFoundInAFieldThatIsMerelyWrapped) {
    EXPECT_GT(seam_share(along<2>(0, interpreted(compile("at(simplex(0.08), x % 96, y)")))), 0.9);
}

class Warp : public testing::TestWithParam<std::string> {
protected:
    static std::string arguments() { return "frequency: 0.1, amplitude: 40, kind: " + GetParam(); }
};

TEST_P(Warp, AmplitudeIsTheLongestPush) {
    const auto longest = [](const std::string& more, const auto& grid) {
        const std::string script = "length(warp(p, " + arguments() + more + ") - p)";
        return std::ranges::max(filled(interpreted(compile(script)), grid));
    };
    const Grid2 plane{.size = {300, 300}, .step = {3.7, 3.7}};
    const Grid3 space{.size = {48, 48, 48}, .step = {3.7, 3.7, 3.7}};
    // With one octave, the fractal settings must not matter.
    for (const float push : {longest(", gain: 3", plane), longest(", gain: 3", space)}) {
        EXPECT_LE(push, 40.001F);
        EXPECT_GT(push, 40 * 0.8F);
    }
    EXPECT_LE(longest(", octaves: 4, gain: 0.9", plane), 40.001F);
    EXPECT_LE(longest(", octaves: 4, mode: independent", space), 40.001F);
}

TEST_P(Warp, MovesWithItsField) {
    const Program program =
        compile("output still = warp(simplex(0.03), octaves: 2, " + arguments() +
                ") output moved = translate(still, 300, -77, 12)");
    EXPECT_TRUE(same_bits(filled(interpreted(program, {"still"}), Grid3{.size = {9, 9, 9}}),
                          filled(interpreted(program, {"moved"}),
                                 Grid3{.size = {9, 9, 9}, .origin = {300, -77, 12}})));
}

INSTANTIATE_TEST_SUITE_P(Kinds, Warp, testing::Values("simplex", "simplex_reduced", "grid"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace noisec::test
