// What differences cannot check: ties, knots, and places where there is no derivative.
#include <cmath>

#include "tests/derivatives/cases.hpp"
#include "tests/support/any_dims.hpp"

namespace noisec::test {
namespace {

/// A derivative of a field of `u` and `v`, which stand for x and y in both float types.
std::vector<float> derivative_at(const std::string& field, const std::string& derivative,
                                 const Point2& point) {
    std::vector<float> values;
    for (const char* const type : {"f32", "f64"}) {
        const Program program = compile(joined("let u = ", type, "(x) let v = ", type,
                                               "(y) let f = ", field, "\noutput o = ", derivative));
        for (const BackendKind backend : {BackendKind::scalar, BackendKind::simd}) {
            values.push_back(
                engine().load(program, {.backend = backend}).sample(point[0], point[1]));
        }
    }
    return values;
}

void expect_derivative(const std::string& field, const std::string& derivative, const Point2& point,
                       double expected) {
    for (const float value : derivative_at(field, derivative, point)) {
        EXPECT_NEAR(value, expected, 1e-5)
            << derivative << " of " << field << " at " << point[0] << ", " << point[1];
    }
}

void expect_gradient(const std::string& field, const Point2& point, const Point2& expected) {
    expect_derivative(field, "gradient(f).x", point, expected[0]);
    expect_derivative(field, "gradient(f).y", point, expected[1]);
}

/// The second derivative along x.
void expect_bend(const std::string& field, const Point2& point, double expected) {
    expect_derivative(field, "gradient(gradient(f).x).x", point, expected);
}

TEST(Ties, GoToTheSideThatTheValueTakes) {
    expect_gradient("min(u, v)", {1, 1}, {0, 1});
    expect_gradient("min(v, u)", {1, 1}, {1, 0});
    expect_gradient("max(u, v)", {1, 1}, {0, 1});
    expect_gradient("max(v, u)", {1, 1}, {1, 0});
    expect_gradient("max(u, 0) + max(0, v)", {0, 0}, {0, 1});
    expect_gradient("clamp(u, 0, 1) + clamp(v, 0, 1)", {0, 1}, {0, 0});
    expect_gradient("if u <= v then u else v", {1, 1}, {1, 0});
    expect_gradient("if u < v then u else v", {1, 1}, {0, 1});
    expect_gradient("abs(u) + abs(v)", {0, -1e-30}, {1, -1});
    expect_gradient("fract(u) + mod(v, 2)", {3, 4}, {1, 1});
    expect_bend("min(u * u, u * u * u)", {1, 0}, 6);
}

TEST(Ties, OfSmoothMinAndMaxShareTheSlope) {
    for (const auto& [name, sign] : {std::pair{"smooth_min", -1.0}, {"smooth_max", 1.0}}) {
        const std::string field = joined(name, "(u, v, 2)");
        expect_gradient(field, {1, 1}, {0.5, 0.5});
        expect_bend(field, {1, 1}, sign / 4);
        // Where the rounding ends.
        expect_gradient(field, {1 + 2 * sign, 1}, {1, 0});
        expect_gradient(field, {1 - 2 * sign, 1}, {0, 1});
        expect_gradient(joined(name, "(u, v, 0)"), {1 + sign, 1}, {1, 0});
    }
    expect_gradient("smooth_min(1, 1, u)", {2, 0}, {-0.25, 0});
}

TEST(Knots, OfASplineHaveTheSlopesThatItWasGiven) {
    for (const auto& [knot, slope] : {std::pair{-1.0, 3.0}, {0.5, -2.0}, {1.0, 0.25}, {4.0, 7.0}}) {
        expect_gradient("spline(u, [-1, 0.5, 1, 4], [2, 5, -3, 1], [3, -2, 0.25, 7])", {knot, 0},
                        {slope, 0});
        expect_gradient("spline(u, [-1, 0.5, 1, 4], [v, v, 2 * v, v], [3, -2, 0.25, 7])", {knot, 6},
                        {slope, knot == 1 ? 2.0 : 1.0});
        expect_gradient("spline(u, [-1, 0.5, 1, 4], [2, 5, -3, 1])", {knot, 0}, {0, 0});
    }
    // This one is u², so it has second derivatives at its inner knots too.
    expect_bend("spline(u, [-1, 0.5, 1, 4], [1, 0.25, 1, 16], [-2, 1, 2, 8])", {0.5, 0}, 2);
    expect_bend("spline(u, [-1, 0.5, 1, 4], [1, 0.25, 1, 16], [-2, 1, 2, 8])", {1, 0}, 2);
}

// At these the value is exactly one of the ends, but it is on its way to the other.
TEST(Knots, OfABlendKeepItsSlope) {
    for (const double t : {0.0, 1.0}) {
        expect_gradient("lerp(2, 5 * v, u)", {t, 1}, {3, 5 * t});
        expect_bend("lerp(2, 5 * u, u)", {t, 1}, 10);
        expect_gradient("remap(u, 0, 1, 2, 5)", {t, 0}, {3, 0});
        expect_gradient("stack { layer one = 2; layer two = 5 with blend: lerp, t: u }", {t, 0},
                        {3, 0});
        expect_gradient("smoothstep(0, 1, u)", {t, 0}, {0, 0});
    }
}

TEST(Knots, OfAnInterpolationTakeTheSlopeOfTheirCell) {
    expect_gradient("interpolate(u * u + v, 2)", {2, 4}, {6, 1});
    expect_gradient("interpolate(u * u + v, 2, filter: cubic)", {2, 4}, {4, 1});
    expect_gradient("interpolate(u * u + v, x: 2, filter: constant)", {2, 4}, {0, 1});
}

TEST(Powers, AreRightAtZeroAndBelow) {
    expect_gradient("pow(u, 2) + pow(v, 1)", {0, 0}, {0, 1});
    expect_gradient("pow(u, 0) + pow(v, 3)", {0, -2}, {0, 12});
    expect_gradient("pow(u, v)", {0, 2}, {0, 0});
    expect_bend("pow(u, 2)", {0, 0}, 2);
    expect_bend("pow(u, 1)", {0, 0}, 0);
    expect_bend("pow(u, 3)", {-2, 0}, -12);
}

TEST(Angles, AreRightOnTheAxes) {
    expect_gradient("atan2(v, u)", {2, 0}, {0, 0.5});
    expect_gradient("atan2(v, u)", {0, 2}, {-0.5, 0});
    expect_gradient("asin(u) + acos(v)", {0, 0}, {1, -1});
    expect_gradient("tanh(u) + tanh(v)", {0, 1000}, {1, 0});
}

TEST(AGainThatVaries, IsRightAtOne) {
    // The field is (1 + 2g + 4g²) / (1 + g + g²).
    expect_gradient("fbm(v, gain: u)", {1, 1}, {1, 7.0 / 3});
    expect_bend("fbm(v, gain: u)", {1, 1}, -8.0 / 9);
}

TEST(WhatTheValueLeavesOut, CannotSpoilTheGradient) {
    expect_gradient("if u > 0 then sqrt(u) else v", {-1, 0}, {0, 1});
    expect_gradient("min(log(u), v)", {-1, 0}, {0, 1});
    expect_gradient("[1 / u, v][i32(v)]", {0, 1}, {0, 1});
    expect_gradient("lerp(v, log(u), 0)", {-1, 0}, {0, 1});
    expect_gradient("lerp(v, log(u), smoothstep(0, 1, u))", {-1, 0}, {0, 1});
    expect_gradient("sqrt(max(u, 0)) + v", {-1, 0}, {0, 1});
    expect_gradient("pow(max(u, 0), 0.5) + v", {-1, 0}, {0, 1});
    expect_gradient("smoothstep(1, 1, u) + v", {2, 0}, {0, 1});
}

void expect_finite(const std::string& field, const std::string& where = "g") {
    for (const char* const derivative :
         {"gradient(f).x", "gradient(f).y", "gradient(gradient(f).x).x",
          "gradient(gradient(f).x).y"}) {
        std::string read = where;
        read.replace(read.find('g'), 1, derivative);
        for (const float value : derivative_at(field, read, {0, 0})) {
            EXPECT_TRUE(std::isfinite(value)) << derivative << " of " << field << " is " << value;
        }
    }
}

TEST(WhereThereIsNoDerivative, ArithmeticStaysFinite) {
    for (const char* const field :
         {"length(vec2(u, v))", "normalize(vec2(u, v)).x", "sqrt(u)", "sqrt(abs(u * v))",
          "pow(u, 0.5)", "pow(u, 1.5)", "pow(u, v)", "atan2(v, u)", "asin(1 - u)", "acos(v - 1)",
          "terrace(u, 4)", "smoothstep(0, 0, u - 1)", "smooth_min(u, v, 0)", "sign(u)",
          "fbm(u + 1, gain: v)"}) {
        expect_finite(field);
    }
}

TEST(WhereAPartOverflows, TheSlopeOfAFiniteFieldStaysFinite) {
    for (const char* const field :
         {"1 / (1 + exp(f32(u) + 90))", "1 / (1 + exp(f32(1000 * u) + 88))", "exp(-1 / (u * u))",
          "tanh(pow(10, f32(u) + 50))", "exp(-exp(f32(u + v) + 200))"}) {
        expect_finite(field);
    }
}

TEST(WhereThereIsNoDerivative, WorleyNoiseStaysFinite) {
    // Without jitter, the points of one cell coincide.
    for (const std::string points : {"jitter: 1", "jitter: 0, points: poisson"}) {
        const std::string at_a_point = joined("at(g, cell_center(1, ", points, "))");
        for (const char* const distance :
             {"euclidean", "euclidean_squared", "manhattan", "hybrid", "chebyshev"}) {
            for (const char* const returns : {"f1", "f2", "f2_mul_f1", "f1_div_f2", "edge"}) {
                expect_finite(joined("cellular(1, ", points, ", distance: ", distance,
                                     ", returns: ", returns, ")"),
                              at_a_point);
            }
        }
    }
}

TEST(WhereThereIsNoDerivative, ABlendOfCellsStaysFinite) {
    expect_finite("over_cells(length(p - site), frequency: 1, width: 2)", "at(g, cell_center(1))");
}

TEST(Steps, HaveNoSlopeAtAll) {
    for (const char* const field :
         {"7", "seed", "floor(u)", "i32(u) * 3", "lattice(u)", "white(1)", "cell_id(1)",
          "cell_center(1).x", "cellular(1, returns: cell_value)",
          "over_cells(site.x, frequency: 1, combine: sum)",
          "surface(u - v, top: 4, bottom: -4, refine: 20)", "bitcast(bitcast(f32(u)))"}) {
        for (const float value : derivative_at(field, "length(gradient(f))", {0.3, 0.4})) {
            EXPECT_EQ(value, 0) << field;
        }
    }
}

}  // namespace
}  // namespace noisec::test
