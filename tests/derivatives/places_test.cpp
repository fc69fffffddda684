// A gradient is taken with respect to the position where it is read, whatever lies around it.
#include <cmath>

#include <gmock/gmock.h>

#include "tests/derivatives/cases.hpp"
#include "tests/support/any_dims.hpp"

namespace noisec::test {
namespace {

using testing::HasSubstr;

// `by_hand` is the gradient of `f` along x. `by_steps` is that of noise, by differences.
constexpr const char* fields = R"(
    param k = 3
    let f = sin(0.3 * x) * cos(0.2 * y)
    let by_hand = 0.3 * cos(0.3 * x) * cos(0.2 * y)
    let n = fbm(perlin(0.1), octaves: 2)
    let by_steps = (translate(n, -0.01) - translate(n, 0.01)) / 0.02
)";

/// `around` has a `$` for the slope.
void expect_same_within(const std::string& around, const std::string& slope,
                        const std::string& expected, float tolerance) {
    const auto load = [&](const std::string& inner) {
        std::string text = around;
        return interpreted(
            compile(joined(fields, "output o = ", text.replace(text.find('$'), 1, inner))));
    };
    const Grid3 grid{.size = {9, 5, 3}, .origin = {-7.3, 2.1, 5}, .step = {1.7, 2.3, 3.1}};
    for (const std::size_t dims : {2U, 3U}) {
        EXPECT_THAT(filled_in(dims, load(slope), grid),
                    testing::Pointwise(testing::FloatNear(tolerance),
                                       filled_in(dims, load(expected), grid)))
            << slope << " in " << around << " in " << dims << "D";
    }
}

void expect_slopes_within(std::initializer_list<const char*> places) {
    for (const char* const around : places) {
        expect_same_within(around, "gradient(f).x", "by_hand", 1e-6F);
        expect_same_within(around, "gradient(n).x", "by_steps", 1e-4F);
    }
}

TEST(Gradient, IsOfThePlaceWhereItIsRead) {
    expect_slopes_within({"at($, x, x)", "at($, y, x)", "at($, 2, 5) + 0 * x", "at($, k, k, k)",
                          "at($, 0, 0)", "at($, floor(x), y)", "at($, x, y, x, y)",
                          "at($, i32(x), f32(y))", "flat($)", "scale($, 3)", "rotate($, 0.7)",
                          "warp($, frequency: 0.1)", "reseed($, 4)"});
}

TEST(Gradient, IsOfTheOctaveThatItIsIn) {
    expect_slopes_within({"fbm($)", "ridged($, octaves: k, lacunarity: 1.7)", "fbm(fbm($, 2), 2)",
                          "fbm(value(0.1), gain: $)", "warp(x / 30, amplitude: 9 * $)"});
}

TEST(Gradient, IsOfTheKnotOrTheCellThatItIsIn) {
    expect_slopes_within({"interpolate($, 4)", "interpolate($, y: 3, filter: cubic)",
                          "over_cells(at($, site), frequency: 0.2)",
                          "over_cells(translate(reseed($, site_id), site), frequency: 0.2)"});
    expect_same_within("surface(9 * $ - y, top: 4, bottom: -4, refine: 12)", "gradient(f).x",
                       "by_hand", 1e-3F);
}

TEST(Gradient, WorksWithinATile) {
    expect_same_within("tile($, x: 40, y: 30)", "gradient(n).x", "by_steps", 1e-4F);
}

TEST(Gradient, OfAFieldThatAGradientShapes) {
    for (const char* const around :
         {"gradient(fbm($)).y", "gradient(at($, x + y, x * y / 9)).x",
          "gradient(n / (1 + pow($, 2))).y", "gradient(translate(n, $)).x",
          "gradient(interpolate($, x: 4)).y"}) {
        expect_same_within(around, "gradient(f).x", "by_hand", 1e-5F);
        expect_same_within(around, "gradient(n).x", "by_steps", 2e-4F);
    }
}

TEST(Gradient, GoesThroughNoiseThatAScriptWrites) {
    const Program program = compile(R"(
        import rift
        let f = rift.noise2(vec2(x, y) / 8)
        output slope = gradient(f).x
        output by_steps = (translate(f, -0.01) - translate(f, 0.01)) / 0.02)");
    const Grid2 grid{.size = {9, 5}, .origin = {-7.3, 2.1}, .step = {1.73, 2.3}};
    const std::vector<float> expected = filled(interpreted(program, {"by_steps"}), grid);
    EXPECT_GT(std::ranges::max(expected), 0.01);
    EXPECT_THAT(filled(interpreted(program, {"slope"}), grid),
                testing::Pointwise(testing::FloatNear(1e-4F), expected));
}

TEST(Gradient, IsAsGoodFarAway) {
    // The lattice repeats after 2³² periods, each of which is 1 long here.
    for (const char* const source : {"simplex(3)", "perlin(1)", "cellular(1)"}) {
        const Generator slope = interpreted(compile(joined("length(gradient(", source, "))")));
        const Grid2 near{.size = {16, 16}, .step = {0.1875, 0.3125}};
        const Grid2 far{.size = near.size, .origin = {0x1p40, -0x1p40}, .step = near.step};
        EXPECT_THAT(filled(slope, far),
                    testing::Pointwise(testing::FloatNear(1e-5F), filled(slope, near)))
            << source;
    }
}

TEST(Gradient, HasAComponentForEachAxisAndTheTypeOfItsField) {
    const auto value = [](const std::string& field) {
        return interpreted(compile(field)).sample(1, 2);
    };
    EXPECT_EQ(value("len(gradient(x))"), 2);
    EXPECT_EQ(value("at(len(gradient(x)), x, y, 0)"), 3);
    EXPECT_EQ(value("at(len(gradient(x)), x, y, 0, 0)"), 4);
    // An f32 has no room for the 1e-9.
    for (const std::string wide : {"x", "7", "i32(x)", "f64(simplex())"}) {
        EXPECT_GT(value("gradient(" + wide + ").y * 0 + 1 + 1e-9 - 1"), 0) << wide;
    }
    for (const std::string narrow : {"f32(x)", "simplex()", "white()"}) {
        EXPECT_EQ(value("gradient(" + narrow + ").y * 0 + 1 + 1e-9 - 1"), 0) << narrow;
    }
}

std::string refusal_of(const std::string& script) {
    try {
        (void)compile(script);
        return "it compiled";
    } catch (const ScriptError&) {
        return check(script).at(0).message;
    }
}

TEST(Gradient, OfNoiseNestsOnlyOnce) {
    for (const std::string noise :
         {"simplex()", "fbm(perlin())", "warp(x * y)", "at(value(), x, y, x, y)"}) {
        EXPECT_THAT(refusal_of("gradient(gradient(gradient(" + noise + ").x).y).x"),
                    HasSubstr("third derivative"))
            << noise;
    }
    EXPECT_EQ(
        interpreted(compile("gradient(gradient(gradient(x * x * x * y).x).x).x")).sample(1, 2), 12);
}

TEST(Gradient, IsOnlyOfOneNumber) {
    for (const std::string field : {"p", "[x, y]", "x > 0"}) {
        EXPECT_THAT(refusal_of("gradient(" + field + ")"), HasSubstr("number")) << field;
    }
    EXPECT_THAT(refusal_of("gradient(scatter())"), HasSubstr("scatter"));
}

}  // namespace
}  // namespace noisec::test
