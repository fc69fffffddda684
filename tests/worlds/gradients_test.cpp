#include <algorithm>
#include <cmath>

#include "tests/worlds/cell_points.hpp"

namespace noisec::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const std::string prelude = R"(
    param step = 4
    param width = 0.6 in [0.1, 0.6]
    let hills = simplex(0.05) + f32(0.0004 * x * y)
    let local = simplex(0.03, seed: site_id) + f32(site_id % 3)
    let bowl = length(p - site) * (0.05 + 0.01 * f64(site_id % 4))
    fn tilt(f) = 3 * gradient(f).x - 2 * gradient(f).y + gradient(f)[dims - 1]
)";

class RegionGradients : public InDims {
protected:
    /// It has several tiles, and no sample is near a knot.
    static Grid3 close_grid() {
        return {.size = dims() == 2 ? Grid3::Indices{70, 67, 1} : Grid3::Indices{18, 7, 9},
                .origin = {-20.3, -9.6, 2.2},
                .step = dims() == 2 ? Point3{0.5, 0.75, 1} : Point3{1, 2.25, 1.5}};
    }

    static Grid3 sparse_grid() {
        return {.size = {9, 5, 3}, .origin = {0.3, 1.6, 2.2}, .step = {37, -91, 50}};
    }

    static Grid3 on_knots() {
        return {.size = {17, 5, 3}, .origin = {-16, 8, 0}, .step = {4, 16, 8}};
    }

    static std::string script(const std::string& field) {
        return prelude + "param m: " + (dims() == 2 ? "image" : "volume") +
               " = 0.5\noutput o = " + field;
    }

    /// Central differences. Where the two one-sided ones disagree, the field has a crease or a
    /// step, and the entry of `slopes` stays.
    struct Differences {
        Differences(const Reference& field, Values slopes, const Grid3& grid,
                    const FillOptions& options)
            : expected(std::move(slopes)) {
            constexpr double nudge = 1.0 / 128;
            double squares = 0;
            for (const double slope : expected) {
                EXPECT_TRUE(std::isfinite(slope));
                squares += slope * slope;
            }
            tolerance = 0.01 * std::sqrt(squares / static_cast<double>(expected.size()));
            const Values here = field.on(grid, options);
            for (std::size_t axis = 0; axis < dims(); ++axis) {
                Grid3 moved = grid;
                moved.origin.at(axis) -= nudge;
                const Values before = field.on(moved, options);
                moved.origin.at(axis) += 2 * nudge;
                const Values after = field.on(moved, options);
                for (std::size_t i = 0; i < here.size(); ++i) {
                    if (std::abs(after[i] - 2 * here[i] + before[i]) / nudge < tolerance) {
                        expected[i * dims() + axis] = (after[i] - before[i]) / (2 * nudge);
                        smooth_share += 1.0 / static_cast<double>(expected.size());
                    }
                }
            }
        }

        Values expected;
        double tolerance = 0;
        double smooth_share = 0;
    };

    static void expect_slopes(const std::string& field, const FillOptions& options) {
        SCOPED_TRACE(field);
        const Reference values(script(field), dims());
        const Reference slopes(script("gradient(" + field + ")"), dims());
        const Everywhere everywhere(script("gradient(" + field + ")"), dims());
        for (const Grid3& grid : {close_grid(), sparse_grid()}) {
            const Differences found(values, slopes.on(grid, options), grid, options);
            EXPECT_GT(found.smooth_share, 0.85);
            EXPECT_TRUE(everywhere.gives(found.expected, grid, options, found.tolerance));
        }
        EXPECT_TRUE(everywhere.gives(slopes.on(on_knots(), options), on_knots(), options));
    }

    static void expect_two_derivatives(const std::string& field,
                                       const FillOptions& options = {.seed = 7}) {
        expect_slopes(field, options);
        expect_slopes("tilt(" + field + ")", options);
    }

    static void expect_same(const std::string& field, const std::string& other, const Grid3& grid,
                            double tolerance = 0) {
        EXPECT_TRUE(Everywhere(script(field), dims())
                        .gives(Reference(script(other), dims()).on(grid), grid, {}, tolerance))
            << field;
    }
};

TEST_P(RegionGradients, GoThroughEachFilter) {
    expect_two_derivatives("interpolate(hills, step)");
    expect_two_derivatives("interpolate(hills, x: 4, y: 8, z: 2, filter: cubic)");
    expect_two_derivatives("interpolate(f64(hills) * x, 4, filter: cubic)");
}

TEST_P(RegionGradients, FollowTheFieldAlongAnAxisWithNoStep) {
    for (const std::string filter : {"linear", "cubic", "constant"}) {
        expect_two_derivatives("interpolate(hills, x: 4, filter: " + filter + ")");
    }
    expect_two_derivatives("interpolate(interpolate(hills, x: 8, filter: cubic), y: 4)");
}

TEST_P(RegionGradients, GoThroughWhatIsAroundAndWithinALattice) {
    expect_two_derivatives("warp(interpolate(hills, 4, filter: cubic), amplitude: 9, kind: grid)");
    expect_two_derivatives("fbm(interpolate(simplex(0.02), 8, filter: cubic), octaves: 2)");
    expect_two_derivatives("interpolate(fbm(simplex(0.02), octaves: 2), y: 4)");
    expect_two_derivatives("tile(interpolate(perlin(0.0625), 4), x: 32)");
    expect_two_derivatives("flat(interpolate(hills, 4))");
    expect_slopes("length(interpolate(vec3(hills, 2, tilt(hills)), x: 4))", {});
}

TEST_P(RegionGradients, AreThoseOfTheNextPieceOnAKnot) {
    expect_same("gradient(interpolate(x * x + 3 * y * y, 4)).xy", "vec2(2 * x + 4, 6 * y + 12)",
                on_knots());
    // Catmull-Rom gives back a parabola.
    expect_same("gradient(gradient(interpolate(x * x * y, 4, filter: cubic)).x).xy",
                "vec2(2 * y, 2 * x)", on_knots());
    expect_same("gradient(x + interpolate(hills, 4, filter: constant)).xy", "vec2(1, 0 * y * y)",
                on_knots());
}

TEST_P(RegionGradients, GoThroughPixels) {
    std::vector<float> data(210);
    Random random(4);
    std::ranges::generate(data, [&] { return static_cast<float>(random.between(0, 1)); });
    const FillOptions options{
        .data = {{"m", dims() == 2 ? Pixels::image(data, {15, 14}, {-7, -5})
                                   : Pixels::volume(data, {7, 6, 5}, {-5, -3, 0})}}};
    for (const std::string arguments : {"linear, edge: clamp", "cubic, edge: repeat",
                                        "linear, edge: mirror", "cubic, edge: default"}) {
        expect_two_derivatives("scale(pixels(m, filter: " + arguments + "), 4) + hills / 4",
                               options);
    }
}

TEST_P(RegionGradients, GoThroughEachCombination) {
    expect_two_derivatives("over_cells(local, frequency: 1 / 30, width: width)");
    expect_two_derivatives("over_cells(bowl, frequency: 1 / 30, width: 0.5, jitter: 0.7)");
    expect_two_derivatives("over_cells(f32(site_id % 5), frequency: 1 / 40, width: 0.6)");
    expect_two_derivatives("over_cells(local, frequency: 1 / 30, combine: sum)");
    expect_two_derivatives(
        "min(over_cells(bowl, frequency: 1 / 30, combine: min, radius: 0.8), 9)");
    expect_two_derivatives("max(over_cells(local, frequency: 1 / 30, combine: max), -9)");
}

TEST_P(RegionGradients, TakeEachNumberFromItsOwnPoint) {
    expect_two_derivatives(
        "dot(over_cells(vec3(local, -local, f32(site_id % 7)), frequency: 1 / 30, combine: min, "
        "radius: 2), vec3(1, 2, 3))");
}

TEST_P(RegionGradients, GoThroughWhatIsAroundAndWithinCells) {
    const std::string blend = "over_cells(local, frequency: 1 / 32, width: 0.5)";
    expect_two_derivatives("tile(" + blend + ", x: 64, y: 96)");
    expect_two_derivatives("flat(warp(" + blend + ", amplitude: 9, kind: grid))");
    expect_two_derivatives("flat(fbm(scale(" + blend + ", 2), octaves: 2))");
    expect_two_derivatives("interpolate(flat(" + blend + "), x: 4)");
    expect_two_derivatives(
        "flat(over_cells([interpolate(hills, 4), fbm(simplex(0.02), octaves: 2)][site_id % 2], "
        "frequency: 1 / 50, width: 0.5))");
}

TEST_P(RegionGradients, AreTheFieldsOwnInTheMiddleOfALargeCell) {
    expect_same("gradient(over_cells(hills, frequency: 1e-5, width: 0.001))", "gradient(hills)",
                close_grid());
}

TEST_P(RegionGradients, Are0WhereNoPointIsInTheRadius) {
    for (const std::string combine : {"sum", "min", "max"}) {
        expect_same("abs(gradient(over_cells(exp(x), combine: " + combine + ", radius: 1e-9)).x)",
                    "0 * abs(x)", sparse_grid());
    }
}

TEST_P(RegionGradients, AreFiniteAtThePointsThemselves) {
    std::vector<Point3> points;
    for (const CellPoint& point : cell_points(dims(), 0.25, "seed: 0", 3, 0)) {
        points.push_back(point.position);
    }
    const std::string blend = "over_cells(bowl + local, frequency: 0.25, width: 1)";
    for (const std::string& field : {blend, "tilt(" + blend + ")"}) {
        const Values slopes = Reference(script("gradient(" + field + ")"), dims()).at(points);
        EXPECT_THAT(
            slopes,
            ::testing::Each(::testing::Truly([](double slope) { return std::abs(slope) < 1e12; })));
    }
}

TEST_P(RegionGradients, ShareOneRegionWithTheValueWhichKeepsItsBits) {
    for (const std::string field :
         {"interpolate(hills, x: 4, filter: cubic)", "over_cells(local, frequency: 1 / 30)",
          "over_cells(local, frequency: 1 / 30, combine: sum)",
          "over_cells(local, frequency: 1 / 30, combine: max, radius: 2)"}) {
        const std::array parts{field, "gradient(" + field + ").y", "tilt(tilt(" + field + "))"};
        const std::string all = script("vec3(" + parts[0] + "," + parts[1] + "," + parts[2] + ")");
        Values expected;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const Values alone = Reference(script(parts.at(part)), dims()).on(close_grid());
            expected.resize(alone.size() * parts.size());
            for (std::size_t i = 0; i < alone.size(); ++i) {
                expected[i * parts.size() + part] = alone[i];
            }
        }
        EXPECT_TRUE(Everywhere(all, dims()).gives(expected, close_grid())) << field;

        const auto reads = [](const std::string& text) {
            return compile(text).explain("o", static_cast<int>(dims())).source_evaluations;
        };
        EXPECT_EQ(reads(all), reads(script(parts[2]))) << field;
    }
}

TEST_P(RegionGradients, SurviveAProgramFile) {
    const Program program =
        compile(script("tilt(tilt(interpolate(hills, 4) + over_cells(local, frequency: 0.1) + "
                       "over_cells(local, frequency: 0.1, combine: min, radius: 2)))"));
    const Program loaded = Program::load(program.save());
    EXPECT_EQ(loaded.fingerprint(), program.fingerprint());
    EXPECT_EQ(interpreted(loaded).sample(1.5, 2.5, 3.5),
              interpreted(program).sample(1.5, 2.5, 3.5));
}

INSTANTIATE_TEST_SUITE_P(, RegionGradients, both_dims, dims_name);

TEST(RegionGradientErrors, AThirdDerivativeOfWeightsIsRefused) {
    for (const std::string field : {"interpolate(x * y, 4, filter: cubic)", "over_cells(x)"}) {
        EXPECT_THAT(refusal_of("gradient(gradient(gradient(" + field + ").x).x)"),
                    HasSubstr("third derivative"));
    }
}

TEST(RegionGradientErrors, SixteenNumbersHaveAGradientButNotAlwaysASecond) {
    std::string numbers = "sin(length(p))";
    for (int i = 2; i <= 16; ++i) {
        numbers += ", sin(" + std::to_string(i) + " * length(p))";
    }
    const std::string field = "over_cells([" + numbers + "])[0]";
    EXPECT_EQ(refusal_of("gradient(" + field + ")"), "");
    EXPECT_THAT(refusal_of("gradient(gradient(" + field + ").x)"),
                AllOf(HasSubstr("over_cells"), HasSubstr("more than 255")));
}

}  // namespace
}  // namespace noisec::test
