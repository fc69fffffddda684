// `tile` in 4D. tests/language/domain_test.cpp has 2D and 3D.
#include <algorithm>
#include <cmath>

#include "tests/kernels/compiled_field.hpp"
#include "tests/support/seams.hpp"

namespace noisec::test {
namespace {

constexpr Point4 tile_size{96, 120, 75, 108};

std::vector<std::string> tileable_fields() {
    std::vector<std::string> fields{
        "cellular(0.07)",
        "cellular(0.07, returns: f4, distance: manhattan)",
        "cellular(0.07, returns: edge, points: poisson)",
        "cellular(0.07, returns: cell_value, jitter: 0.6)",
        "cell_center(0.07).x + cell_center(0.07).w",
        "cell_id(0.07) >> 8",
        "at(perlin(0.07), w, x, y, z)",
        "at(perlin(0.07), x, w)",
        "scale(fbm(perlin(0.1)), x: -1.3, w: 0.6)",
        "translate(fbm(simplex(0.08)), 1234.5, -77.7, 3.3, w: 41.9)",
        "gradient(fbm(simplex(0.08))).w",
        "gradient(gradient(perlin(0.08)).w).x",
    };
    for (const std::string source : {"simplex", "perlin", "value", "white"}) {
        fields.push_back(source + "(0.08)");
        fields.push_back("ridged(" + source + "(0.08), lacunarity: 1.9, weighted_strength: 0.5)");
    }
    for (const std::string kind : {"simplex", "simplex_reduced", "grid"}) {
        fields.push_back(
            "warp(perlin(0.07), frequency: 0.08, amplitude: 9, octaves: 3, kind: " + kind + ")");
    }
    return fields;
}

AlongAxis along(std::size_t axis, const CompiledField& field) {
    return [axis, &field](const auto& move) {
        Random random(2);
        std::vector<Point4> points = random_points(random, 300, 256);
        for (Point4& point : points) {
            std::ranges::transform(point, point.begin(),
                                   [](double v) { return std::round(64 * v) / 64; });
            point.at(axis) = move(point.at(axis));
        }
        return field.at(points, {.seed = 11});
    };
}

class TileIn4d : public testing::TestWithParam<std::string> {};

TEST_P(TileIn4d, RepeatsExactlyAndHasNoSeam) {
    std::vector<std::size_t> axes;
    std::string lengths;
    for (const char letter : GetParam()) {
        axes.push_back(std::string_view("xyzw").find(letter));
        lengths += std::string(", ") + letter + ": " + std::to_string(tile_size.at(axes.back()));
    }
    for (const std::string& text : tileable_fields()) {
        SCOPED_TRACE(text);
        const CompiledField field(4, std::string("tile(").append(text).append(lengths).append(")"));
        for (const std::size_t axis : axes) {
            SCOPED_TRACE("along " + axis_letter(axis));
            expect_tiled(along(axis, field), tile_size.at(axis));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Axes, TileIn4d, testing::Values("w", "xz", "xyzw"),
                         [](const auto& test) { return test.param; });

TEST(SeamsIn4d, AreFoundInAFieldThatIsMerelyWrapped) {
    EXPECT_GT(seam_share(along(3, {4, "at(simplex(0.08), x, y, z, w % 108)"})), 0.9);
}

}  // namespace
}  // namespace noisec::test
